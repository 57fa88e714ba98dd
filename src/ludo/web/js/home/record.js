// A record opened from a file: replay it, review it, or play on from where it stops.

import { getCatalog, request } from "../api.js";
import { BoardView } from "../board/board.js";
import { fill, h, loadStyles, refill } from "../dom.js";
import { recordedSeats, seatNames } from "../players.js";
import { rulesName } from "../rules/name.js";
import { button } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { topBar } from "../ui/top-bar.js";
import { formatNumber, t, withWording } from "../wording.js";
import { botSeat, createGame } from "./draft.js";
import { progressLabel } from "./progress.js";
import { seatRows } from "./seat-rows.js";

const MEGABYTE = 1_000_000;

/** The file itself stays on the player's disk, so a reload asks for it again. @type {Replay | null} */
let opened = null;

/** @param {File} file */
export async function openRecord(file) {
  const { limits } = await getCatalog();
  if (file.size > limits.record_bytes) {
    const megabytes = formatNumber(limits.record_bytes / MEGABYTE, { maximumFractionDigits: 1 });
    throw new Error(t("home.too_large", { megabytes }));
  }
  opened = await request("internal/records", { body: file });
  location.hash = "#/record";
}

/**
 * @param {Replay} replay
 * @param {Catalog} catalog
 */
function continuation({ players, names, bots, record }, catalog) {
  const kinds = players.map((color) => {
    const bot = catalog.bots.find((known) => known === bots[color]);
    return [color, bot ? botSeat(bot) : "human"];
  });
  const table = { seats: Object.fromEntries(kinds), names: { ...names }, ownDice: false };
  const node = h("div", { class: "stack" });
  const go = button(t("home.continue"), () => createGame(table, { record }), { kind: "primary large" });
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
    const { showReplay } = await withWording(import("../replay/screen.js"), "replay", "move");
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
  const facts = [
    progressLabel(end, names),
    rulesName(replay.rules),
    t("home.rolls", { count: replay.steps.length }),
  ];
  const card = h(
    "div",
    { class: "card stack" },
    h("div", {}, h("h1", {}, t("home.record_title")), h("p", { class: "muted" }, facts.join(" · "))),
    !replay.is_over && continuation(replay, catalog),
    h(
      "div",
      { class: "row halves" },
      h("a", { class: "button", href: "#/record/replay" }, icon("play"), t("home.replay")),
      h("a", { class: "button", href: "#/record/review" }, icon("chart"), t("home.review")),
    ),
  );
  fill(root, topBar(), h("div", { class: "page record-page" }, board.node, card));
}
