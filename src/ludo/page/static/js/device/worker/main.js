// The worker in which Python answers the page. device/engine.js is the other end.

import { fileAddress } from "../../dom.js";
import * as stored from "../indexeddb.js";
import { isKept, obtain, progressOver } from "./downloads.js";
import { SOURCES, startPython, writeFile } from "./python.js";

/** @import { Part } from "./downloads.js" */
/** @import { Report } from "../engine.js" */
/** @typedef {{runtime: Record<string, Part>, data: Record<string, Part>, lock: object}} Parts */

const DATA_FOLDER = `${SOURCES}/ludo/bots/data`;

/** @param {Report} report */
const say = (report) => postMessage(report);

/** @returns {Promise<[Parts, import("./python.js").Runtime]>} */
async function downloadRuntime() {
  /** @type {Parts} */
  const parts = await (await fetch(fileAddress("parts.json"))).json();
  const onBytes = progressOver(Object.values(parts.runtime), (share) => say({ state: "downloading", share }));
  const obtained = Object.entries(parts.runtime).map(async ([name, part]) => [
    name,
    (await obtain(part, onBytes)).unpacked,
  ]);
  // The loader too, so that a missing one counts as a broken download.
  const [runtime] = await Promise.all([Promise.all(obtained), import(fileAddress("pyodide.js"))]);
  return [parts, Object.fromEntries(runtime)];
}

/**
 * The bots' data files, each of which is fetched once.
 * @param {any} files Pyodide's file system
 * @param {Parts} parts
 */
function createData(files, { data, runtime }) {
  /** @type {Map<string, Promise<void>>} */
  const fetches = new Map();

  /**
   * @param {string} name
   * @param {(count: number) => void} onBytes
   */
  async function install(name, onBytes) {
    try {
      const { packed } = await obtain(data[name], onBytes);
      writeFile(files, `${DATA_FOLDER}/${name}.gz`, new Uint8Array(await packed.arrayBuffer()));
    } catch (error) {
      fetches.delete(name);
      throw error;
    }
  }

  /**
   * @param {string} name
   * @param {(count: number) => void} onBytes
   */
  function fetchOne(name, onBytes = () => {}) {
    if (!fetches.has(name)) fetches.set(name, install(name, onBytes));
    return fetches.get(name);
  }

  async function missing() {
    const parts = Object.entries({ ...runtime, ...data });
    const held = await Promise.all(parts.map(([, part]) => isKept(part)));
    return parts.filter((_, index) => !held[index]);
  }

  async function fetchAll() {
    const wanted = (await missing()).filter(([name]) => name in data && !fetches.has(name));
    const onBytes = progressOver(
      wanted.map(([, part]) => part),
      (share) => say({ offline: "downloading", share }),
    );
    try {
      for (const [name] of wanted) await fetchOne(name, onBytes);
      await Promise.all(fetches.values());
      say({ offline: (await missing()).length ? "unkept" : "ready" });
    } catch {
      say({ offline: "broken" });
    }
  }
  return { fetchOne, fetchAll, missing };
}

/** Firefox blocks the channel along with storage, and then no game changes. */
function channelToOtherTabs() {
  try {
    return new BroadcastChannel("fair-ludo");
  } catch {
    return null;
  }
}

/** The failure to report if the current stage throws. @type {import("../engine.js").Failure} */
let failure = "unable";

async function start() {
  if (!self.DecompressionStream) throw new Error("no DecompressionStream");
  failure = "download";
  const [parts, runtime] = await downloadRuntime();
  failure = "unable";
  say({ state: "starting" });
  const pyodide = await startPython(runtime, parts.lock);
  const data = createData(pyodide.FS, parts);
  const otherTabs = channelToOtherTabs();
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
  say({ state: "ready", offline: (await data.missing()).length ? "due" : "ready" });
  return { answer, data };
}

/** @param {{id: number, method: string, path: string, payload?: Blob | string} | "fetch all"} message */
async function serve(message) {
  const { answer, data } = await starting;
  if (message === "fetch all") return data.fetchAll();
  const { id, method, path, payload } = message;
  const replying = answer(method, path, new Uint8Array(await new Response(payload).arrayBuffer()));
  try {
    say({ id, reply: await replying });
  } catch (error) {
    say({ state: "failed", failure: "crashed" });
    throw error;
  } finally {
    replying.destroy();
  }
}

const starting = start();
starting.catch(() => say({ state: "failed", failure }));
onmessage = ({ data }) =>
  starting.then(
    () => serve(data),
    () => {},
  );
