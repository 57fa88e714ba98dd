// The first screen: set up a game, go on with a saved one, or open a record or a link.

import { getCatalog, isOnDevice } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { languageButton } from "../language/button.js";
import { savedIds } from "../saved.js";
import { wait } from "../settings.js";
import { keys, recall } from "../storage.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { locale, t, withWording } from "../wording.js";
import { createSetup } from "./setup.js";

/** After an update, the static site's list needs Python, which the rest of the screen must not wait for. */
const LIST_DUE_MS = 500;

/** A picture of whichever board is chosen. The screen does not wait for it. */
function createBoardPreview() {
  const node = h("div", { class: "showpiece", "aria-hidden": "true" });
  let wanted = "";

  /** @param {string} name */
  async function show(name) {
    if (name === wanted) return;
    wanted = name;
    // A failure shows when the board is needed.
    const picture = await import("./sample-game.js").then(({ draw }) => draw(name)).catch(() => null);
    if (picture && name === wanted) fill(node, picture);
  }
  return { node, show };
}

async function pasteLink() {
  const [{ askForLink }] = await Promise.all([
    withWording(import("../room/paste-link.js"), "room"),
    loadStyles("room/room"),
  ]);
  askForLink();
}

/** @param {import("../dom.js").Child} further */
function openers(further) {
  const open = guarded(async () => {
    const file = input.files?.[0];
    try {
      if (file) await (await import("./opened.js")).openRecord(file);
    } finally {
      input.value = "";
    }
  });
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange: open });
  return h(
    "div",
    { class: "opener" },
    further,
    button(t("home.open_record"), () => input.click(), { icon: "file", kind: "quiet" }),
    !isOnDevice && button(t("home.open_link"), pasteLink, { icon: "people", kind: "quiet" }),
    input,
  );
}

/** Links to this browser's clubs, listed with no request, and to creating one. */
function clubs() {
  const kept = keys().flatMap((key) => {
    const { token, name } = (key.startsWith("club.") && recall(key)) || {};
    return token && typeof name === "string" ? [{ name, href: `#/${key.replace(".", "/")}` }] : [];
  });
  const rows = kept
    .sort((a, b) => a.name.localeCompare(b.name, locale))
    .map(({ name, href }) => h("li", {}, h("a", { href }, icon("trophy"), h("bdi", {}, name))));
  const list = h("ul", { class: "plain-list" }, rows);
  return {
    own: rows.length > 0 && h("section", { class: "saved own-clubs" }, h("h2", {}, t("home.clubs")), list),
    another: h("a", { class: "button quiet", href: "#/club" }, icon("trophy"), t("home.new_club")),
  };
}

/** A first visit has no games to list, and so loads less. @param {HTMLElement} section */
const showSaved = async (section) =>
  savedIds().length && (await withWording(import("./saved-list.js"), "saved")).showSaved(section);

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  const saved = h("section", { class: "saved", "aria-label": t("home.saved"), hidden: true });
  const listing = guarded(showSaved)(saved);
  const [catalog, site] = await Promise.all([
    getCatalog(),
    isOnDevice ? withWording(import("../device/home-notes.js"), "device") : null,
    loadStyles("home/home"),
    isOnDevice ? Promise.race([listing, wait(LIST_DUE_MS)]) : listing,
  ]);
  const showpiece = createBoardPreview();
  const { own, another } = isOnDevice ? {} : clubs();
  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, t("home.title")), h("p", {}, site?.pitch() ?? t("home.pitch"))),
    showpiece.node,
  );
  const page = h(
    "div",
    { class: "page home-page" },
    h("div", { class: "welcome" }, hero, site?.readiness(signal), own, saved),
    createSetup(catalog, showpiece.show),
    openers(another),
    site?.elsewhere(signal),
  );
  fill(root, topBar(languageButton()), page);
  // Fetched while the player chooses, so that Play starts at once. A failure shows when it is needed.
  withWording(import("../game/screen.js"), "table", "move").catch(() => {});
}
