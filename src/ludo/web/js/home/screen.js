// The first screen: set up a game, go on with a saved one, or open a record.

import { text } from "../../text/en/home.js";
import { getCatalog } from "../api.js";
import { BoardView } from "../board/board.js";
import { fill, h, loadStyles } from "../dom.js";
import { button } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { showSaved } from "./saved-list.js";
import { createSetup } from "./setup.js";

const SHOWPIECE = { red: [0, 9, 31, 57], green: [0, 0, 5, 54], yellow: [0, 0, 14, 24], blue: [0, 0, 3, 45] };

/** @param {Catalog} catalog */
function showpiece(catalog) {
  const board = new BoardView(catalog.geometry);
  board.show({ pawns: SHOWPIECE, turn: null, blockades: [] });
  return h("div", { class: "showpiece", "aria-hidden": "true" }, board.node);
}

function recordOpener() {
  const open = guarded(async () => {
    const file = input.files?.[0];
    try {
      if (file) await (await import("./record.js")).openRecord(file);
    } finally {
      input.value = "";
    }
  });
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange: open });
  return h(
    "div",
    { class: "opener" },
    button(text.openRecord, () => input.click(), { icon: "file", kind: "quiet" }),
    input,
  );
}

/** @param {HTMLElement} root */
export async function showHome(root) {
  const saved = h("section", { class: "saved", "aria-label": text.saved, hidden: true });
  const [catalog] = await Promise.all([getCatalog(), loadStyles("home"), guarded(showSaved)(saved)]);
  const hero = h(
    "div",
    { class: "hero" },
    h("div", {}, h("h1", {}, text.title), h("p", {}, text.pitch)),
    showpiece(catalog),
  );
  const page = h(
    "div",
    { class: "page home-page" },
    h("div", { class: "welcome" }, hero, saved),
    createSetup(catalog),
    recordOpener(),
  );
  fill(root, topBar(), page);
  // Fetched while the player chooses, so that Play is at once. A failure shows when it is needed.
  import("../game/screen.js").catch(() => {});
}
