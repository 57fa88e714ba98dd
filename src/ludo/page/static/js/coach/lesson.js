// One decision on the board: the move that was played beside the better one, and another try at it.

import { getCatalog, request } from "../api.js";
import { offerMoves } from "../board/move-buttons.js";
import { fill, h } from "../dom.js";
import { play } from "../game/sound.js";
import { botSeat, createGame } from "../home/draft.js";
import { momentLabel } from "../replay/numbering.js";
import { boardAt } from "../replay/stage.js";
import { button, iconButton, ignoreSecondClicks } from "../ui/controls.js";
import { dieFace } from "../ui/die.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { Callouts } from "./callouts.js";
import { chancesTitle, finePoints, isNegligible } from "./figures.js";
import { describeOption, gradeTag, previewOneOf } from "./option.js";

/** @import { Viewer } from "../replay/screen.js" */

/** Takes the seat of any other person when a player goes on from a lesson. */
const STAND_IN = "hard";

/**
 * One colour for each side that had resigned before a line: of partners, the one that is surely still racing.
 * @param {Viewer} viewer
 * @param {number} entry
 */
function resignersBy({ replay, board: { landmarks } }, entry) {
  const { pawns } = boardAt(replay, entry);
  const home = (/** @type {Color} */ color) =>
    pawns[color]?.filter((step) => step >= landmarks.goal).length ?? 0;
  return replay.resignations
    .filter(({ after }) => after <= entry)
    .map(({ colors }) => [...colors].sort((a, b) => home(a) - home(b))[0]);
}

/**
 * The record of a game that begins at a decision, and has this move as its answer.
 * @param {Viewer} viewer
 * @param {Decision} decision
 * @param {Move} move
 */
function recordOfTry(viewer, { entry, color }, move) {
  const { replay } = viewer;
  const { players, rules, steps } = replay;
  const resigning = resignersBy(viewer, entry).map((resigner) => `${resigner} resigns\n`);
  const header = `ludo: 1\nplayers: ${players.join(" ")}\nrules: ${rules}\nposition: ${boardAt(replay, entry).position}`;
  return `${header}\n\n${resigning.join("")}${color} ${steps[entry].die} ${move.text}\n`;
}

/**
 * @param {Replay} replay
 * @param {Color} learner
 * @param {string} record
 */
async function playOn({ players, bots, names }, learner, record) {
  const known = (await getCatalog()).bots;
  const botFor = (/** @type {Color} */ color) => known.find((bot) => bot === bots[color]) ?? STAND_IN;
  const seats = players.map((color) => [color, color === learner ? "human" : botSeat(botFor(color))]);
  await createGame({ seats: Object.fromEntries(seats), names, ownDice: false }, { record });
}

/**
 * @param {string} roll
 * @param {Decision} decision
 */
function costLabel(roll, { loss, grade }) {
  if (!loss && grade === "best") return t("review.move_cost.none", { roll });
  if (isNegligible(loss)) return t("review.move_cost.negligible", { roll });
  return t("review.move_cost.points", { roll, points: finePoints(loss) });
}

/**
 * @param {Graded} tried
 * @param {Decision} decision
 */
function judgement({ grade, chance }, { played }) {
  const gain = chance - played.chance;
  const isBetter = gain > 0 && !isNegligible(gain);
  if (grade === "best")
    return isBetter ? t("review.judged.best_by", { points: finePoints(gain) }) : t("review.judged.best");
  if (isBetter) return t("review.judged.better");
  return isNegligible(gain) ? t("review.judged.same") : t("review.judged.worse");
}

export class Lesson {
  node = h("section", { class: "lesson", "aria-label": t("review.lesson"), tabindex: -1, hidden: true });
  /** Each lesson has a body of its own, so that an answer that comes late is drawn nowhere. */
  #body = h("div");
  /** Where the focus goes back to. @type {HTMLElement | null} */
  #opener = null;
  #callouts;
  #seeking = false;
  #viewer;
  #approximate;
  #overview;

  /**
   * @param {Viewer} viewer
   * @param {boolean} approximate
   * @param {HTMLElement} overview what the lesson replaces while it is open
   */
  constructor(viewer, approximate, overview) {
    this.#viewer = viewer;
    this.#approximate = approximate;
    this.#overview = overview;
    this.#callouts = new Callouts(viewer);
    viewer.playhead.addEventListener("seek", () => this.#seeking || this.#hide());
    ignoreSecondClicks(this.node);
    this.node.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
  }

  /**
   * @param {Decision} decision
   * @param {Decision[]} series the mistakes that "next" goes through
   * @param {HTMLElement | null} opener
   * @returns {void}
   */
  open(decision, series, opener = null) {
    const { replay, names, playhead } = this.#viewer;
    const { entry, color, grade, position } = decision;
    const { die } = replay.steps[entry];
    if (this.node.hidden) this.#opener = opener;
    this.#seeking = true;
    playhead.seek(entry + 1);
    this.#seeking = false;
    this.#setBoard(decision, null);

    const next = series[series.indexOf(decision) + 1];
    const onward =
      series.includes(decision) && next ? [button(t("review.next"), () => this.open(next, series))] : [];
    const title = h(
      "div",
      {},
      h("h2", {}, h("bdi", {}, names[color]), " ", gradeTag(grade)),
      h("small", {}, costLabel(momentLabel(replay, entry + 1), decision)),
    );
    const close = iconButton("close", t("review.back_to_review"), () => this.close());
    const body = (this.#body = h("div", { class: "lesson-body" }));
    this.node.dataset.color = color;
    fill(
      this.node,
      h("div", { class: "lesson-head" }, die ? dieFace(die, color) : icon("die"), title, close),
      body,
    );
    [this.#overview.hidden, this.node.hidden] = [true, false];
    this.node.focus();
    if (die === null) {
      return fill(
        body,
        h("p", {}, decision.best === null ? t("review.declined.wrongly") : t("review.declined.rightly")),
        h("div", { class: "row halves" }, onward),
      );
    }
    consult(
      body,
      () =>
        ask("hint", { json: { position, rules: replay.rules, resigned: boardAt(replay, entry).resigned } }),
      (hint) => body.isConnected && this.#compare(decision, hint.moves, onward),
    );
  }

  /** Go back to the overview, with the game as it was really played. */
  close() {
    if (this.node.hidden) return;
    const { playhead } = this.#viewer;
    const hadFocus = this.node.contains(document.activeElement);
    playhead.seek(playhead.at);
    const opener = this.#opener?.isConnected ? this.#opener : document.querySelector(".why");
    if (hadFocus && opener instanceof HTMLElement) opener.focus();
  }

  #hide() {
    [this.#overview.hidden, this.node.hidden] = [false, true];
    this.#callouts.clear();
    fill(this.node);
  }

  /**
   * Show the position that the player faced.
   * @param {Decision} decision
   * @param {Move | null} marked
   */
  #setBoard({ entry, color }, marked) {
    const { board, replay } = this.#viewer;
    this.#callouts.clear();
    board.show(boardAt(replay, entry), marked && { color, move: marked });
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   */
  #compare(decision, ranking, onward) {
    const played = ranking.find(({ move }) => move.text === decision.played.move) ?? ranking[0];
    // Beside the best move stands the runner-up, to show what it was better than.
    const wasBest = decision.grade === "best";
    const other = ranking.filter((option) => option !== played)[0];
    const tags = [
      gradeTag(decision.grade, t("review.played")),
      wasBest
        ? h("span", { class: "grade" }, other.grade === "best" ? t("review.as_good") : t("review.next_best"))
        : gradeTag("best", t("review.better")),
    ];
    const options = [played, other].map((option, index) => {
      const props = { type: "button", class: "option", "data-move": option.move.text };
      return {
        move: option.move,
        node: h("button", props, describeOption(option, tags[index], this.#approximate, this.#viewer.board)),
      };
    });
    const retry = button(t("common.try_again"), () => this.#offer(decision, ranking, onward), {
      kind: "primary",
      icon: "undo",
    });
    fill(
      this.#body,
      h("small", { class: "column-head" }, chancesTitle(this.#approximate)),
      options.map(({ node }) => node),
      h("div", { class: "row halves" }, retry, onward),
    );
    this.#setBoard(decision, played.move);
    this.#callouts.show(
      boardAt(this.#viewer.replay, decision.entry),
      decision.color,
      options.map(({ move }, index) => ({ move, tag: tags[index].cloneNode(true) })),
    );
    previewOneOf(options, (move) => this.#viewer.board.preview(decision.color, move))(wasBest ? 0 : 1);
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   */
  #offer(decision, ranking, onward) {
    const { board } = this.#viewer;
    // In the order of the board, so that the order gives nothing away.
    const moves = ranking.map(({ move }) => move).sort((a, b) => a.start - b.start);
    const pick = guarded((/** @type {Move} */ move) => this.#judge(decision, ranking, onward, move));
    this.#setBoard(decision, null);
    const choices = h("div", { class: "choices" }, offerMoves(board, decision.color, moves, pick));
    fill(this.#body, h("p", { class: "lesson-say", role: "status" }, t("review.pick")), choices);
    this.node.focus();
  }

  /**
   * @param {Decision} decision
   * @param {Graded[]} ranking
   * @param {HTMLElement[]} onward
   * @param {Move} move
   */
  async #judge(decision, ranking, onward, move) {
    const { board, replay } = this.#viewer;
    const body = this.#body;
    const record = recordOfTry(this.#viewer, decision, move);
    /** @type {Replay} */
    const { steps } = await request("internal/records", { body: record });
    if (!body.isConnected) return;
    const after = steps[0].board;
    const tried = ranking.find((option) => option.move === move) ?? ranking[0];
    const isBest = tried.grade === "best";
    const say = h("p", { class: "lesson-say", tabindex: -1 }, judgement(tried, decision));
    const retry = button(t("common.try_again"), () => this.#offer(decision, ranking, onward), {
      kind: isBest ? "" : "primary",
    });
    const goOn =
      after.phase !== "over" && button(t("review.play_on"), () => playOn(replay, decision.color, record));
    const described = describeOption(tried, isBest && gradeTag("best"), this.#approximate, board);
    fill(
      body,
      say,
      h("div", { class: "option" }, described),
      h("div", { class: "row halves" }, retry, goOn, onward),
    );
    say.focus();
    board.animate(decision.color, move, after, { onBeat: play });
  }
}
