// The worker in which Python answers the page. device/engine.js is the other end.

import { fileAddress } from "../../dom.js";
import { Backoff } from "../backoff.js";
import { BadFileError } from "../downloads.js";
import * as stored from "../indexeddb.js";
import { downloads, missingOf, progressOver, unpackPart } from "./parts.js";
import { SOURCES, startPython, writeFile } from "./python.js";

/** @import { Report } from "../engine.js" */
/** @import { Parts } from "./parts.js" */
/** @typedef {{runtime: Parts, data: Parts, lock: object}} Listing */

const DATA_FOLDER = `${SOURCES}/ludo/bots/data`;

/** @param {Report} report */
const say = (report) => postMessage(report);

/** Ends the wait of an interrupted download. @type {(value?: unknown) => void} */
let resume = () => {};

/**
 * Outlasts any loss of the connection, so that a game that was asked for starts when it is back.
 * @param {Parts} parts
 * @returns {Promise<import("./python.js").Runtime>}
 */
async function downloadRuntime(parts) {
  const backoff = new Backoff(() => resume());
  const onProgress = progressOver(parts, (share) => {
    backoff.reset();
    say({ state: "downloading", share });
  });
  /** @type {Record<string, Blob>} */
  const packed = {};
  for (const [name, part] of Object.entries(parts))
    while (!packed[name])
      try {
        packed[name] = await downloads.obtain(part, (bytes) => onProgress(name, bytes));
      } catch (error) {
        if (error instanceof BadFileError) throw error;
        say({ state: "interrupted" });
        backoff.schedule();
        await new Promise((resolve) => (resume = resolve));
      }
  const unpacking = Object.keys(parts).map(async (name) => [
    name,
    await unpackPart(parts[name], packed[name]),
  ]);
  return Object.fromEntries(await Promise.all(unpacking));
}

/**
 * The bots' data files, each of which is fetched once.
 * @param {any} files Pyodide's file system
 * @param {Listing} listing
 */
function createData(files, { data, runtime }) {
  /** @type {Map<string, Promise<void>>} */
  const fetches = new Map();
  /** @type {ReturnType<typeof progressOver> | undefined} */
  let onProgress;
  const missing = () => missingOf({ ...runtime, ...data });

  /** @param {string} name */
  async function install(name) {
    try {
      const packed = await downloads.obtain(data[name], (bytes) => onProgress?.(name, bytes));
      await unpackPart(data[name], packed);
      writeFile(files, `${DATA_FOLDER}/${name}.gz`, new Uint8Array(await packed.arrayBuffer()));
    } catch (error) {
      fetches.delete(name);
      throw error;
    }
  }

  /** @param {string} name */
  function fetchOne(name) {
    if (!fetches.has(name)) fetches.set(name, install(name));
    return fetches.get(name);
  }

  let isFetchingAll = false;

  async function fetchAll() {
    if (isFetchingAll) return;
    isFetchingAll = true;
    onProgress ??= progressOver(data, (share) => isFetchingAll && say({ offline: "downloading", share }));
    try {
      const wanted = await missingOf(data);
      for (const name in data) if (!wanted.includes(name)) onProgress(name, data[name].bytes);
      for (const name of wanted) await fetchOne(name);
      say({ offline: (await missing()).length ? "unkept" : "ready" });
    } catch {
      say({ offline: "broken" });
    }
    isFetchingAll = false;
  }
  return { fetchOne, fetchAll, missing };
}

/** The failure to report if the current stage throws. @type {import("../engine.js").Failure} */
let failure = "unable";

async function start() {
  if (!self.DecompressionStream) throw new Error("no DecompressionStream");
  failure = "download";
  /** @type {[Listing, unknown]} the loader too, so that a missing one counts as a broken download */
  const [listing] = await Promise.all([
    fetch(fileAddress("parts.json")).then((response) => response.json()),
    import(fileAddress("pyodide.js")),
  ]);
  const isFirstStart = (await missingOf(listing.runtime)).length > 0;
  const runtime = await downloadRuntime(listing.runtime);
  failure = "unable";
  say({ state: "starting" });
  const pyodide = await startPython(runtime, listing.lock);
  const data = createData(pyodide.FS, listing);
  const otherTabs = stored.channelToOtherTabs();
  // As device/browser.py describes it.
  const browser = {
    read: async (/** @type {string} */ id, /** @type {number} */ after) =>
      JSON.stringify(await stored.read(id, after)),
    series: async (/** @type {string} */ name, /** @type {number} */ from) =>
      JSON.stringify(await stored.series(name, from)),
    async append(/** @type {string} */ text) {
      const writes = JSON.parse(text);
      const isStored = await stored.append(writes);
      if (isStored) for (const { id } of writes) otherTabs?.postMessage(id);
      return isStored;
    },
    async remove(/** @type {string} */ id) {
      await stored.remove(id);
      otherTabs?.postMessage(id);
    },
    fetch: (/** @type {string} */ path) => data.fetchOne(path.slice(DATA_FOLDER.length + 1, -".gz".length)),
    tell: (/** @type {string} */ game, /** @type {string} */ frame) => say({ game, frame }),
  };
  otherTabs?.addEventListener("message", ({ data: game }) => say({ changed: game }));
  const answer = pyodide.pyimport("ludo.device.in_pyodide").answerer_for(browser);
  const isWhole = !(await data.missing()).length;
  say({ state: "ready", offline: isWhole ? "ready" : "due" });
  // After a first start the page asks, once that will not delay the first roll.
  if (!isWhole && !isFirstStart) data.fetchAll();
  const summarise = (/** @type {unknown} */ game) =>
    pyodide.pyimport("ludo.device.games_file").summarise(game);
  return { answer, summarise, data };
}

/**
 * A request is as to a server, or else has the method SUMMARISE and a game from a file.
 * @param {{id: number, method: string, path: string, payload?: Blob | string} | "fetch all"} message
 */
async function serve(message) {
  const { answer, summarise, data } = await starting;
  if (message === "fetch all") return data.fetchAll();
  const { id, method, path, payload } = message;
  const replying =
    method === "SUMMARISE"
      ? summarise(payload)
      : answer(method, path, new Uint8Array(await new Response(payload).arrayBuffer()));
  try {
    say({ id, reply: await replying });
  } finally {
    replying.destroy();
  }
}

const starting = start();
starting.catch(() => say({ state: "failed", failure }));
onmessage = ({ data }) => {
  if (data === "resume") return resume();
  const crash = (/** @type {unknown} */ error) => {
    say({ state: "failed", failure: "crashed" });
    throw error;
  };
  starting.then(
    () => serve(data).catch(crash),
    () => {},
  );
};
