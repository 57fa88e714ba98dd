// The entry point: shows the screen that the address's fragment names, loading it on first use.

import { isOnDevice } from "./api.js";
import { keepBackup } from "./backup.js";
import { closeDialogs, fill, h, LoadError } from "./dom.js";
import { wantedLanguage } from "./language/choice.js";
import { applyTheme } from "./settings.js";
import { explain, guarded, toast } from "./ui/notices.js";
import { topBar } from "./ui/top-bar.js";
import { setLanguage, t, withWording } from "./wording.js";

/**
 * A screen fills `root`. Its signal is aborted when the player leaves.
 * @typedef {(root: HTMLElement, parts: string[], signal: AbortSignal) => Promise<unknown>} Screen
 */

/** @type {Record<string, Screen>} */
const SCREENS = {
  "": async (root, _, signal) =>
    (await withWording(import("./home/screen.js"), "home")).showHome(root, signal),
  game: async (root, [id, token], signal) =>
    (await withWording(import("./game/screen.js"), "table", "move")).showGame(root, id, token, signal),
  rules: async (root, [rules, players]) =>
    (await withWording(import("./rules/screen.js"), "rules")).showRules(root, rules, players),
  practice: async (root, _, signal) =>
    (await withWording(import("./practice/screen.js"), "practice", "table", "move")).showPractice(
      root,
      signal,
    ),
  analysis: async (root, parts, signal) =>
    (
      await withWording(import("./analysis/screen.js"), "analysis", "coach", "home", "move", "refusal")
    ).showAnalysis(root, parts, signal),
  puzzles: async (root, [id], signal) =>
    (await withWording(import("./puzzles/screen.js"), "puzzles", "coach", "move")).showPuzzles(
      root,
      id,
      signal,
    ),
  record: async (root, parts, signal) =>
    (await withWording(import("./home/record.js"), "home", "dice", "saved", "replay")).showRecord(
      root,
      parts,
      signal,
    ),
  club: async (root, parts, signal) =>
    (await withWording(import("./club/screen.js"), "club", "evening", "room")).showClub(root, parts, signal),
  replay: (root, [id], signal) => showReplayOf(root, id, false, signal),
  review: (root, [id], signal) => showReplayOf(root, id, true, signal),
};

/**
 * @param {HTMLElement} root
 * @param {string} id
 * @param {boolean} review
 * @param {AbortSignal} signal
 */
async function showReplayOf(root, id, review, signal) {
  const { showReplay } = await withWording(import("./replay/screen.js"), "replay", "move", "dice");
  await showReplay(root, { gameId: encodeURIComponent(id) }, { review, signal });
}

function partsOfAddress() {
  try {
    return location.hash.split("/").slice(1).map(decodeURIComponent);
  } catch {
    throw new Error(t("common.no_such_page"));
  }
}

const loadSite = () => withWording(import("./device/site.js"), "device");

/** A screen that takes longer than this shows that it is on its way. */
const SLOW_MS = 1000;

let visit = new AbortController();

async function route() {
  visit.abort();
  const thisVisit = (visit = new AbortController());
  closeDialogs();
  // A root of its own, so that a screen that finishes loading late draws nowhere.
  const root = h("div", { class: "screen", tabindex: -1 });
  document.getElementById("screen")?.replaceChildren(root);
  document.title = t("common.product");
  scrollTo(0, 0);
  const waiting = h("div", { class: "page narrow stack" }, h("progress", { "aria-label": document.title }));
  setTimeout(() => root.hasChildNodes() || fill(root, topBar(), waiting), SLOW_MS);
  let isUnloaded = false;
  try {
    const [name = "", ...parts] = partsOfAddress();
    if (!Object.hasOwn(SCREENS, name)) throw new Error(t("common.no_such_page"));
    if (isOnDevice) (await loadSite()).refuseServerLink(name, parts);
    await SCREENS[name](root, parts, thisVisit.signal);
  } catch (error) {
    // Stop whatever the screen had started.
    thisVisit.abort();
    showFailure(root, error);
    isUnloaded = explain(error) === t("common.unloaded");
  }
  // For recovery.js, which reloads the page.
  if (root.isConnected) dispatchEvent(new Event(isUnloaded ? "loadfailed" : "screenshown"));
  if (document.activeElement === document.body) root.focus({ preventScroll: true });
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
function showFailure(root, error) {
  const actions = h(
    "div",
    { class: "row" },
    h("a", { class: "button primary", href: "#/" }, t("common.new_game")),
    h("button", { class: "button", onclick: () => location.reload() }, t("common.try_again")),
  );
  const card = h(
    "div",
    { class: "card stack" },
    h("h1", {}, t("common.cannot_open")),
    h("p", {}, explain(error)),
    actions,
  );
  fill(root, topBar(), h("div", { class: "page narrow" }, card));
}

/** Offline, the static site has only the languages that it has saved. */
async function loadFirstAvailableLanguage() {
  try {
    await setLanguage(wanted);
  } catch (error) {
    const saved = isOnDevice ? await (await import("./language/saved.js")).savedLanguages() : [];
    const other = ["en", ...saved].find((each) => each !== wanted && (!saved.length || saved.includes(each)));
    if (!other) throw error;
    await setLanguage(other);
  }
}

/** After a pick in another tab, or a change in the browser. It waits, so as not to close a sheet. */
const followLanguage = guarded(async () => {
  while (wanted !== wantedLanguage() && !document.querySelector("dialog[open]")) {
    wanted = wantedLanguage();
    await (await import("./language/changing.js")).changeLanguage(wanted);
  }
});

async function begin() {
  await loadFirstAvailableLanguage();
  const site = isOnDevice ? await loadSite() : null;
  // old-browser.js or recovery.js is showing its notice.
  if (!document.getElementById("outdated")?.hidden || "unloaded" in document.documentElement.dataset) return;
  await (site ? site.useDeviceBackend() : keepBackup());
  for (const name of ["hashchange", "gameschange"]) addEventListener(name, route);
  addEventListener("wordingchange", (/** @type {any} */ event) => route().then(event.detail));
  for (const name of ["storage", "languagechange", "close"]) addEventListener(name, followLanguage, true);
  await route();
  if (document.documentElement.lang !== wanted) toast(t("common.language_unloaded"));
  site?.getReady();
}

let wanted = wantedLanguage();
applyTheme();
// With no catalogue, the only words are those in index.html.
begin().catch((error) => {
  dispatchEvent(new Event("loadfailed"));
  if (!(error instanceof LoadError)) throw error;
});
