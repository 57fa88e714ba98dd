// The first screen: set up a game, go on with a saved one, or open a record or a link.

import { getCatalog } from "../api.js";
import { BoardView } from "../board/board.js";
import { fill, h, loadStyles } from "../dom.js";
import { savedIds } from "../saved.js";
import { button } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { createSetup } from "./setup.js";

/** @param {Catalog} catalog */
function showpiece(catalog) {
  const board = new BoardView(catalog.geometry);
  const { yard, start, lap_end, finish } = board.landmarks;
  const pawns = {
    red: [yard, start + 8, start + 30, finish],
    green: [yard, yard, start + 4, finish - 3],
    yellow: [yard, yard, start + 13, start + 23],
    blue: [yard, yard, start + 2, lap_end - 6],
  };
  board.show({ pawns, turn: null, blockades: [] });
  return h("div", { class: "showpiece", "aria-hidden": "true" }, board.node);
}

async function pasteLink() {
  const [{ askForLink }] = await Promise.all([
    withWording(import("../room/paste-link.js"), "room"),
    loadStyles("room"),
  ]);
  askForLink();
}

function openers() {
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
    button(t("home.open_record"), () => input.click(), { icon: "file", kind: "quiet" }),
    button(t("home.open_link"), pasteLink, { icon: "people", kind: "quiet" }),
    input,
  );
}

/** A first visit has no games to list, and so loads less. @param {HTMLElement} section */
const showSaved = async (section) =>
  savedIds().length && (await withWording(import("./saved-list.js"), "saved")).showSaved(section);

/** @param {HTMLElement} root */
export async function showHome(root) {
  const saved = h("section", { class: "saved", "aria-label": t("home.saved"), hidden: true });
  const [catalog] = await Promise.all([getCatalog(), loadStyles("home"), guarded(showSaved)(saved)]);
  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, t("home.title")), h("p", {}, t("home.pitch"))),
    showpiece(catalog),
  );
  const page = h(
    "div",
    { class: "page home-page" },
    h("div", { class: "welcome" }, hero, saved),
    createSetup(catalog),
    openers(),
  );
  fill(root, topBar(), page);
  // Fetched while the player chooses, so that Play is at once. A failure shows when it is needed.
  withWording(import("../game/screen.js"), "table", "move").catch(() => {});
}
