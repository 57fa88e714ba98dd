// This browser's games, to go on with or to look back at.

import { BRIEF_MS, request } from "../api.js";
import { fill, h } from "../dom.js";
import { botName, colorsOf, isClosed, resultsAddress, seatNames } from "../players.js";
import { rulesName } from "../rules/name.js";
import { forgetGame, savedGame, savedIds } from "../saved.js";
import { recall, remember } from "../storage.js";
import { avatar } from "../ui/bot-face.js";
import { button, iconButton } from "../ui/controls.js";
import { locale, t } from "../wording.js";
import { countGames, isCounted, showBotRecord } from "./bot-record.js";
import { progressLabel } from "./progress.js";

const FIRST_SHOWN = 3;
const MORE_SHOWN = 20;
/** When every game was last looked at for the record. One can end only after it has been opened. */
const COUNTED_AT = "counted-at";

/** @param {number} seconds since the epoch */
const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(locale, {
    day: "numeric",
    month: "short",
    hour: "2-digit",
    minute: "2-digit",
  });

/**
 * A game at this screen is deleted. A room or a club's game is only dropped from the list: it is others' too.
 * @param {Summary} game
 */
async function remove({ id, room, may_delete }) {
  const [{ confirmed }, { deleteGame }] = await Promise.all([
    import("../ui/dialog.js"),
    import("./delete-game.js"),
  ]);
  if (!room.is_room && may_delete) return deleteGame(id);
  if (
    !(await confirmed({
      title: t("saved.forget_room.title"),
      warning: t("saved.forget_room.warning"),
      action: t("saved.forget_room.action"),
    }))
  )
    return false;
  forgetGame(id);
  return true;
}

/**
 * @param {Summary} game
 * @param {() => unknown} onRemoved
 */
function row(game, onRemoved) {
  const { room, board, your_colors, updated } = game;
  const you = your_colors.length === 1 ? your_colors[0] : null;
  const names = seatNames(room.seats, you);
  const players = colorsOf(room.seats).map((color) =>
    h("span", {}, avatar(color, room.seats), h("bdi", {}, names[color])),
  );
  const levels = Object.values(room.seats).flatMap(({ kind, bot }) =>
    kind === "bot" && bot ? botName(bot) : [],
  );
  const facts = [
    room.ended
      ? t("saved.progress.ended")
      : progressLabel(board, names, you && room.seats[you]?.name ? null : you),
    ...new Set(levels),
    rulesName(room.rules),
    when(updated).replaceAll(" ", "\u00a0"),
  ];
  return h(
    "li",
    { class: isClosed(room) ? "closed" : "" },
    h("a", { href: resultsAddress(game) }, h("b", {}, players), h("small", {}, facts.join(" · "))),
    iconButton("trash", t("saved.remove"), async () => (await remove(game)) && onRemoved()),
  );
}

/**
 * @param {string[]} ids
 * @param {Catalog} catalog
 */
async function fetchAndCount(ids, catalog) {
  const tokens = Object.fromEntries(ids.map((id) => [id, savedGame(id).token ?? ""]));
  /** @type {Summary[]} */
  const games = await request("internal/games/summaries", { json: { ids, tokens }, timeout: BRIEF_MS });
  countGames(games, catalog);
  return games;
}

/**
 * Count the games that are too far down the list to be shown, such as a long run of rematches.
 * @param {string[]} ids
 * @param {Catalog} catalog
 */
async function countUnlisted(ids, catalog) {
  const [since, now] = [Number(recall(COUNTED_AT)) || 0, Date.now()];
  const due = ids.filter((id) => savedGame(id).opened >= since && !isCounted(id));
  while (due.length) await fetchAndCount(due.splice(0, MORE_SHOWN), catalog);
  remember(COUNTED_AT, now);
}

/**
 * @param {{list: HTMLElement, record: HTMLElement}} sections
 * @param {Catalog} catalog
 * @param {(games: Summary[]) => unknown} onListed told of the games, and again after each change
 */
export async function showSaved({ list: section, record }, catalog, onListed) {
  const unasked = savedIds();
  /** @type {Summary[]} */
  let games = [];
  let shown = FIRST_SHOWN;

  async function render() {
    // Games of another database at this address are skipped, never forgotten: it may come back.
    while (games.length <= shown && unasked.length) {
      const ids = unasked.slice(0, MORE_SHOWN);
      games.push(...(await fetchAndCount(ids, catalog)));
      unasked.splice(0, ids.length);
    }
    showBotRecord(record, catalog);
    onListed(games);
    const rows = games.slice(0, shown).map((game) =>
      row(game, () => {
        games = games.filter((other) => other !== game);
        return render();
      }),
    );
    const more = () => {
      shown += MORE_SHOWN;
      return render();
    };
    section.hidden = !games.length;
    fill(
      section,
      h("h2", {}, t("home.saved")),
      h("ul", { class: "plain-list" }, rows),
      games.length > shown && button(t("saved.more"), more, { kind: "quiet" }),
    );
  }

  showBotRecord(record, catalog);
  await render();
  // What fails here is still due at the next visit.
  await countUnlisted(unasked, catalog).catch(() => {});
  showBotRecord(record, catalog);
}
