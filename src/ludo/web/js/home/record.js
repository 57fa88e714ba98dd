// A record opened from a file: replay it, review it, or play on from where it stops.

import { text as common } from "../../text/en/common.js";
import { text } from "../../text/en/home.js";
import { getCatalog, request } from "../api.js";
import { BoardView } from "../board/board.js";
import { fill, h, loadStyles, refill } from "../dom.js";
import { recordedSeats, seatNames } from "../players.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { topBar } from "../ui/top-bar.js";
import { createGame } from "./draft.js";
import { seatRows } from "./seat-rows.js";

/** The file itself stays on the player's disk, so a reload asks for it again. @type {Replay | null} */
let opened = null;

/** @param {File} file */
export async function openRecord(file) {
  const { limits } = await getCatalog();
  if (file.size > limits.record_bytes) throw new Error(text.tooLarge(limits.record_bytes));
  opened = await request("internal/records", { body: file });
  location.hash = "#/record";
}

/**
 * @param {Replay} replay
 * @param {Catalog} catalog
 */
function continuation({ players, names, bots, record }, catalog) {
  const kinds = players.map((color) => [
    color,
    catalog.bots.includes(bots[color] ?? "") ? `bot:${bots[color]}` : "human",
  ]);
  const table = { seats: Object.fromEntries(kinds), names: { ...names }, ownDice: false };
  const node = h("div", { class: "stack" });
  const go = button(text.continue, () => createGame(table, { record }), { kind: "primary large" });
  const onSeat = () => refill(node, seatRows(table, players, catalog, { mayBeEmpty: false, onSeat }), go);
  onSeat();
  return node;
}

/**
 * @param {HTMLElement} root
 * @param {string | undefined} mode "replay" or "review"; without one, the choice is offered
 * @param {AbortSignal} signal
 */
export async function showRecord(root, mode, signal) {
  if (signal.aborted) return;
  const replay = opened;
  if (!replay) return location.replace("#/");
  if (mode) {
    const { showReplay } = await import("../replay/screen.js");
    return showReplay(root, { record: replay.record }, { review: mode === "review", signal });
  }
  const [catalog] = await Promise.all([getCatalog(), loadStyles("home")]);
  const names = seatNames(recordedSeats(replay));
  const board = new BoardView(catalog.geometry, {
    safeSquares: replay.safe_squares,
    switches: replay.switches,
    names,
  });
  const end = replay.steps.at(-1)?.board ?? replay.start;
  board.show(end);
  const facts = [text.progress(end, names), common.rulesName(replay.rules), text.rolls(replay.steps.length)];
  const card = h(
    "div",
    { class: "card stack" },
    h("div", {}, h("h1", {}, text.recordTitle), h("p", { class: "muted" }, facts.join(" · "))),
    !replay.is_over && continuation(replay, catalog),
    h(
      "div",
      { class: "row halves" },
      h("a", { class: "button", href: "#/record/replay" }, icon("play"), text.replay),
      h("a", { class: "button", href: "#/record/review" }, icon("chart"), text.review),
    ),
  );
  fill(root, topBar(), h("div", { class: "page record-page" }, board.node, card));
}
