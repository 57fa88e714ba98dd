// What can happen from a position: the roll to choose, the coach's ranking, and the moves tried so far.

import { chanceFigure, chancesTitle } from "../coach/figures.js";
import { handFaces } from "../coach/option.js";
import { ask, consult } from "../coach/requests.js";
import { fill, h, refill } from "../dom.js";
import { allOf, ordinal, sentences } from "../format.js";
import {
  diceList,
  dutySentence,
  entryLabel,
  entrySentence,
  faceName,
  winSentence,
} from "../game/narration.js";
import { colorName, colorsOf, nameInSentence } from "../players.js";
import { button, iconButton, ignoreSecondClicks } from "../ui/controls.js";
import { dieFace, FACES } from "../ui/die.js";
import { emblem } from "../ui/icons.js";
import { t } from "../wording.js";
import { ranking } from "./ranking.js";

/** @import { BoardView } from "../board/board.js" */
/**
 * @typedef {object} Actions
 * @property {(die: number | null) => void} onRoll
 * @property {(step: Onward) => unknown} onStep
 * @property {(index: number) => void} onGoTo
 */

const MOST_REMEMBERED = 200;

/** @param {Color} color @returns {Subject} */
export const subject = (color) => ({ name: colorName(color), isYou: false });

/** @param {Board} board @param {Setup} setup */
export function headline({ phase, winners, hand: several }, { turn, hand, held }) {
  if (phase === "over") return winSentence(winners.map(subject));
  const color = colorName(turn);
  if (held.length) return t("analysis.to_roll_on", { color });
  if (!hand.length) return t("analysis.to_roll", { color });
  return several && phase === "move"
    ? t("analysis.to_play", { color, dice: diceList(hand) })
    : t("analysis.to_move", { color, die: hand.length > 1 ? allOf(hand.map(faceName)) : faceName(hand[0]) });
}

/** @param {Hint} hint */
function rankingTitle({ place, approximate }) {
  if (place === 1) return approximate ? t("coach.hint.win_rough") : t("coach.hint.win");
  return approximate
    ? t("coach.hint.place_rough", { place: ordinal(place) })
    : t("coach.hint.place", { place: ordinal(place) });
}

/** @param {Chances} answer */
const chancesList = ({ chances, approximate }) => [
  h("p", { class: "study-caption" }, chancesTitle(approximate)),
  h(
    "ul",
    { class: "shares plain-list" },
    colorsOf(chances).map((color) =>
      h(
        "li",
        {},
        emblem(color),
        h("span", {}, colorName(color)),
        " ",
        h("b", {}, chanceFigure(chances[color] ?? 0, 1, approximate)),
      ),
    ),
  ),
];

export class MovesPanel {
  #title = h("h2", { id: "status", tabindex: -1 });
  #dice = h("div", { class: "rolls", role: "group", "aria-label": t("analysis.roll") });
  #advice = h("div");
  #tried = h("div");
  #chosen = h("div", { class: "chosen-dice" });
  node = h(
    "div",
    { class: "moves-panel" },
    h("div", { class: "moves-head" }, this.#title, this.#chosen),
    this.#dice,
    this.#advice,
    this.#tried,
  );
  /** So that stepping back costs the coach nothing. @type {Map<string, Promise<any>>} */
  #answers = new Map();
  #actions;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    ignoreSecondClicks(this.#advice, this.#tried);
  }

  /**
   * @param {Reading} reading
   * @param {Board} board
   * @param {BoardView} view
   * @param {import("./line.js").Line} line
   */
  show(reading, board, view, line) {
    const { turn, hand, held } = reading.setup;
    // One die is picked, as from a list. Several are added one by one, and cleared together.
    const [die, dice] = board.hand ? [null, [...held, ...hand]] : [hand[0], []];
    const hadFocus = this.node.contains(document.activeElement);
    this.#title.textContent = headline(board, reading.setup);
    const faces = FACES.map((face) =>
      h(
        "button",
        {
          type: "button",
          "aria-pressed": !board.hand && String(face === die),
          "data-key": `roll-${face}`,
          // A double press gives a double, but must not pick one die and drop it again.
          onclick: (event) =>
            (board.hand || event.detail < 2 || face !== die) &&
            this.#actions.onRoll(face === die ? null : face),
        },
        dieFace(face, face === die ? turn : undefined),
      ),
    );
    refill(this.#dice, board.phase !== "over" && faces);
    const clear = iconButton("close", t("analysis.clear_dice"), () => this.#actions.onRoll(null), {
      "data-key": "clear-dice",
    });
    refill(this.#chosen, dice.length > 0 && [handFaces(dice, turn), clear]);
    this.#advise(reading, board, view);
    this.#listMoves(line, view);
    if (hadFocus && !this.node.contains(document.activeElement)) this.#title.focus();
  }

  /**
   * @param {Reading} reading
   * @param {Board} board
   * @param {BoardView} view
   */
  #advise({ rule_set: { rules }, position, setup, steps }, board, view) {
    const { onStep } = this.#actions;
    // Of its own, so that an answer that comes late is drawn nowhere.
    const answer = h("div", { class: "advice" });
    /** @type {(words: string) => HTMLElement} */
    const onward = (words) => button(words, () => onStep(steps[0]), { icon: "play" });
    /** @param {boolean} approximate */
    const note = (approximate) => approximate && h("p", { class: "coach-note" }, t("coach.approximate"));
    fill(this.#advice, answer);
    if (board.moves.length) {
      /** @param {Move} move */
      const onPlay = (move) => steps.filter((step) => step.move?.text === move.text).forEach(onStep);
      view.offer(setup.turn, board.moves, (move) => move && view.preview(setup.turn, move), onPlay);
      consult(
        answer,
        () => this.#ask("hint", rules, position),
        (/** @type {Hint} */ hint) => {
          if (!answer.isConnected || !view.node.classList.contains("choosing")) return;
          const { approximate } = hint;
          const whose =
            board.pawns_of && t("move.partner.whose", { name: nameInSentence(board.pawns_of, {}) });
          fill(
            answer,
            h(
              "p",
              { class: "study-caption" },
              sentences([whose ?? "", dutySentence(board)]) || rankingTitle(hint),
            ),
            ranking(hint.moves, { board: view, color: setup.turn, moves: board.moves, approximate, onPlay }),
            note(approximate),
          );
        },
      );
    } else if (setup.hand.length)
      fill(
        answer,
        h("p", {}, entrySentence(subject(setup.turn), steps[0], view.landmarks, {}, setup.hand)),
        onward(t("analysis.go_on")),
      );
    else {
      if (steps.length) this.#advice.prepend(onward(t("analysis.decline")));
      if (!board.winner)
        consult(
          answer,
          () => this.#ask("chances", rules, position),
          (/** @type {Chances} */ chances) => fill(answer, chancesList(chances), note(chances.approximate)),
        );
    }
  }

  /** @type {(route: string, rules: string, position: string) => Promise<any>} */
  #ask = (route, rules, position) => {
    const key = [route, rules, position].join(" ");
    if (this.#answers.size > MOST_REMEMBERED) this.#answers.clear();
    const answer = this.#answers.get(key) ?? ask(route, { json: { rules, position } });
    this.#answers.set(key, answer);
    answer.catch(() => this.#answers.delete(key));
    return answer;
  };

  /**
   * @param {import("./line.js").Line} line
   * @param {BoardView} view
   */
  #listMoves(line, { landmarks }) {
    const rows = line.moves.map(({ entry, index }) =>
      h(
        "li",
        {},
        h(
          "button",
          {
            type: "button",
            "aria-current": index === line.index && "step",
            "data-key": `stop-${index}`,
            onclick: () => this.#actions.onGoTo(index),
          },
          emblem(entry.color),
          h("span", { class: "unseen" }, colorName(entry.color)),
          entry.die !== null && dieFace(entry.die, entry.color),
          h("span", {}, entryLabel(entry, landmarks)),
        ),
      ),
    );
    refill(
      this.#tried,
      rows.length > 0 && [
        h("h3", { class: "study-caption" }, t("analysis.line")),
        h("ol", { class: "tried plain-list" }, rows),
      ],
    );
  }
}
