// Every line of the record, each a button that goes to that moment.

import { fill, h } from "../dom.js";
import { entryLabel } from "../game/narration.js";
import { avatar } from "../ui/bot-face.js";
import { dieFace } from "../ui/die.js";
import { sentenceOf } from "../ui/sentence.js";
import { formatNumber, t } from "../wording.js";
import { rollsMade } from "./numbering.js";
import { resignersAfter } from "./resignations.js";

/** A record may have 70,000 lines, so only the block that holds the current one is drawn. */
const BLOCK = 1000;
/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: -1, ArrowDown: 1 };

/** @param {import("../dice/check.js").Standing} standing */
function standingTag(standing) {
  if (standing === "wrong") return h("em", { class: "wrong" }, t("replay.wrong_roll"));
  return standing === "own" && h("em", {}, t("replay.own_roll"));
}

/** @param {import("./screen.js").Basics} viewer */
export function createLines({ replay, seats, names, playhead, check, board: { landmarks } }) {
  const { steps, opening } = replay;
  const list = h("ol", { class: "lines plain-list", "aria-label": t("replay.moves") });
  /** @type {HTMLButtonElement[]} */
  let buttons = [];
  /** @type {HTMLButtonElement | undefined} the one that Tab stops at */
  let current;
  let first = -1;
  /** What the coach says of a line, by its index. @type {(entry: number) => Node | false} */
  let markOn = () => false;

  /**
   * @param {Pick<Entry, "color" | "die">} roll
   * @param {number} number
   * @param {string} outcome
   * @param {Node | false} mark
   */
  const cells = ({ color, die }, number, outcome, mark = false) => [
    h("small", {}, die !== null && formatNumber(number)),
    h("b", {}, avatar(color, seats), h("bdi", {}, names[color])),
    die !== null && dieFace(die, color),
    h(
      "span",
      {},
      sentenceOf(outcome, names),
      " ",
      die !== null && standingTag(check.standings[number - 1]),
      " ",
      mark,
    ),
  ];

  /**
   * @param {Entry} step
   * @param {number} at
   */
  const lineButton = (step, at) =>
    h(
      "button",
      {
        type: "button",
        class: step.move?.captures.length || step.move?.sent_back_by ? "line notable" : "line",
        "data-color": step.color,
        tabindex: -1,
        onclick: () => playhead.seek(at),
      },
      cells(step, rollsMade(replay, at), entryLabel(step, landmarks, names), markOn(at - 1)),
    );

  const openingLines = opening.map((roll, index) =>
    h("li", { class: "line", "data-color": roll.color }, cells(roll, index + 1, t("replay.opening_roll"))),
  );

  /** @param {number} at */
  const resignationLines = (at) =>
    resignersAfter(replay, at).map((color) =>
      h(
        "li",
        { class: "line notable resignation", "data-color": color },
        cells({ color, die: null }, 0, t("replay.resigned")),
      ),
    );

  function follow() {
    const index = Math.max(0, playhead.at - 1);
    const hadFocus = list.contains(document.activeElement);
    if (first !== index - (index % BLOCK)) {
      first = index - (index % BLOCK);
      buttons = steps.slice(first, first + BLOCK).map((step, offset) => lineButton(step, first + offset + 1));
      fill(
        list,
        first === 0 && [...openingLines, ...resignationLines(0)],
        buttons.flatMap((button, offset) => [h("li", {}, button), ...resignationLines(first + offset + 1)]),
      );
    }
    current?.removeAttribute("aria-current");
    current?.setAttribute("tabindex", "-1");
    current = buttons[index - first];
    if (!current) return;
    current.tabIndex = 0;
    if (playhead.at > 0) current.setAttribute("aria-current", "step");
    if (hadFocus) current.focus({ preventScroll: true });
    if (playhead.at === 0) return list.scrollTo(0, 0);
    // Only the list scrolls: scrollIntoView would also carry the buttons away from under a finger.
    const { offsetTop, offsetHeight } = current;
    const lowest = offsetTop + 2 * offsetHeight - list.clientHeight;
    const onlyTopShows = !hadFocus && list.getBoundingClientRect().bottom > innerHeight;
    list.scrollTop = onlyTopShows
      ? offsetTop
      : Math.min(Math.max(list.scrollTop, lowest), offsetTop - offsetHeight);
  }

  list.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    playhead.seek(playhead.at + ARROWS[event.key]);
  });
  playhead.watch(follow);
  /** @param {typeof markOn} given */
  function mark(given) {
    [markOn, first] = [given, -1];
    if (list.isConnected) follow();
  }

  return { node: list, follow, mark };
}
