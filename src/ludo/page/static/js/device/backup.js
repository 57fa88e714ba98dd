// Downloading all of this device's games as one file, and loading such a file.

import { savedGame, saveGame } from "../saved.js";
import { saveFile } from "../ui/download.js";
import { t } from "../wording.js";
import { GamesFileError, MOST_BYTES, planMerge, readGames, writeGames } from "./games-file.js";
import { append, channelToOtherTabs, readAll } from "./indexeddb.js";
import { persistence } from "./persistence.js";
import { askPython, listGames } from "./site.js";

/** @import { Write } from "./indexeddb.js" */

const MEGABYTE = 1_000_000;

/** @param {any} error */
function throwAsStorageError(error) {
  throw new Error(
    error.name === "QuotaExceededError" ? t("backup.storage.full") : t("backup.storage.refused"),
  );
}

const storedGames = async () => (await readAll().catch(throwAsStorageError)) ?? [];

/** It needs no Python, so games can be rescued from a browser that cannot start it. Gives their number. */
export async function downloadGames() {
  const games = (await storedGames()).map((game) => {
    const { hash, contributions } = savedGame(game.id);
    return { ...game, noted: { hash, contributions } };
  });
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  try {
    if (games.length) saveFile(writeGames(games), `ludo-games-${today}.json`);
  } catch (cause) {
    if (!(cause instanceof GamesFileError)) throw cause;
    throw new Error(t("backup.too_many", { megabytes: MOST_BYTES / MEGABYTE }), { cause });
  }
  return games.length;
}

/** @param {File} file */
const gamesIn = (file) =>
  readGames(file).catch((cause) => {
    if (!(cause instanceof GamesFileError)) throw cause;
    const { fault } = cause;
    const oversize = t("backup.oversize", { megabytes: MOST_BYTES / MEGABYTE });
    throw new Error(fault === "oversize" ? oversize : t(`backup.fault.${fault}`), { cause });
  });

/**
 * Stores in one transaction, once every game has been replayed.
 * @param {File} file
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} signal stops it, with nothing stored
 */
export async function loadGames(file, onProgress, signal) {
  const filed = new Map((await gamesIn(file)).map((game) => [game.id, game]));
  for (;;) {
    const { writes, present, diverged } = planMerge([...filed.values()], await storedGames());
    /** @type {Write[]} */
    const readable = [];
    for (const [index, write] of writes.entries()) {
      onProgress(index / writes.length);
      const { answer: summary } = await askPython("SUMMARISE", "", JSON.stringify(filed.get(write.id)));
      signal.throwIfAborted();
      if (summary) readable.push({ ...write, summary });
    }
    // It is refused if another tab has played on meanwhile.
    if (!(await append(readable).catch(throwAsStorageError))) continue;
    const otherTabs = channelToOtherTabs();
    for (const { id } of readable) {
      const { hash = null, contributions = [] } = filed.get(id)?.noted ?? {};
      if (!savedGame(id).hash) saveGame(id, { hash, contributions });
      otherTabs?.postMessage(id);
    }
    otherTabs?.close();
    await listGames(readable.map(({ id }) => id));
    if (readable.length) persistence.ask();
    return { loaded: readable.length, present, diverged, unreadable: writes.length - readable.length };
  }
}
