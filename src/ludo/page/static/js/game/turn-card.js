// The dice, the status line, and whatever the player can choose just now.

import { offerMoves } from "../board/move-buttons.js";
import { fill, h } from "../dom.js";
import { isClosed, isMyTurn, namesIn, takesPart } from "../players.js";
import { pace, settings, wait } from "../settings.js";
import { button } from "../ui/controls.js";
import { announce, guarded } from "../ui/notices.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";
import { DiceTray } from "./dice.js";
import { diceOn } from "./history.js";
import { isFocusOnNoControl } from "./keys.js";
import { detail, headline, jumpSentence } from "./status.js";

/** With this many events still to show, no one here has a turn coming soon. */
const LONG_WAIT = 40;

// Milliseconds at normal speed: long enough to see whose turn it is, and which pawn must move.
const BEFORE_ROLL_MS = 300;
const BEFORE_MOVE_MS = 160;
/** A move that a duty forces, that loses the pawn or that spares a rival has a reason to be read first. */
const BEFORE_ODD_MOVE_MS = 1400;

/**
 * Makes the rolls and forced moves that the player has chosen to leave to the page.
 * @param {import("./session.js").Session} session
 * @returns {() => boolean} whether the page is about to act for the player
 */
function autoPlay(session) {
  /** Each position is tried once, so that a failure is not repeated in a loop. */
  let tried = -1;
  let due = -1;

  async function consider() {
    const { seq, board, room } = session.view;
    if (!session.connected) tried = -1;
    if (!session.canAct || !session.connected || tried === seq) return;
    const rolls = settings.autoRoll && board.phase === "roll" && !board.may_decline && !room.own_dice;
    const moves = settings.autoMove && board.phase === "move" && board.moves.length === 1;
    if (!rolls && !moves) return;
    tried = due = seq;
    const isOdd = board.duty ?? board.moves[0]?.sent_back_by ?? board.moves[0]?.spares_rival;
    await wait((rolls ? BEFORE_ROLL_MS : isOdd ? BEFORE_ODD_MOVE_MS : BEFORE_MOVE_MS) * pace());
    if (session.view.seq !== seq || session.signal.aborted) return;
    due = -1;
    guarded(() => (rolls ? session.roll() : session.play(board.moves[0].text)))();
  }

  session.watch(consider);
  addEventListener("settingschange", consider, { signal: session.signal });
  return () => due === session.view.seq;
}

export class TurnCard {
  dice = new DiceTray();
  /** Where a room's countdown goes. */
  clock = h("span", { class: "clock", role: "timer" });
  #headline = h("p", { class: "headline", id: "status", tabindex: -1 });
  #detail = h("p", { class: "detail" });
  #choices = h("div", { class: "choices", role: "group", "aria-labelledby": "status" });
  #shownMoment = "";
  #shownOffer = "";
  #session;
  #board;
  #isAutomatic;
  #showResults;
  #dieButton;
  #ownDice;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/board.js").BoardView} board
   * @param {() => unknown} showResults
   * @param {import("./own-dice.js").OwnDice | null} ownDice
   */
  constructor(session, board, showResults, ownDice) {
    this.#ownDice = ownDice;
    this.#isAutomatic = autoPlay(session);
    this.#session = session;
    this.#board = board;
    this.#showResults = showResults;
    const { room } = session.view;
    const label = room.switches.dice === "2" ? t("table.roll_two_button") : t("table.roll_button");
    this.#dieButton = h(
      "button",
      {
        type: "button",
        class: "die-button",
        "aria-keyshortcuts": "R Space",
        onclick: () => guarded(() => session.roll())(),
      },
      this.dice.node,
      h("span", { class: "unseen" }, label),
      h("kbd", { "aria-hidden": "true" }, t("common.key.space")),
    );
    const words = h("div", { class: "status" }, this.#headline, this.#detail);
    this.node = h("div", { class: "turn" }, this.#dieButton, ownDice?.node, words, this.clock, this.#choices);
  }

  /**
   * @param {string} main
   * @param {string} more
   */
  say(main, more) {
    const names = namesIn(this.#session.view);
    fillSentence(this.#headline, main, names);
    fillSentence(this.#detail, more, names);
  }

  /**
   * @param {Board} board
   * @param {number[]} spending by a move that the board does not show yet
   */
  showDice(board, spending = []) {
    const { hand, phase } = board;
    const blanks = Array(phase === "move" ? 0 : (hand?.throws ?? 1)).fill(null);
    this.dice.show([...diceOn(board), ...blanks], [...(hand?.spent ?? []), ...spending]);
  }

  update() {
    const { view, moment } = this.#session;
    const automatic = this.#isAutomatic();
    const canAct = this.#session.canAct && !automatic;
    const { board } = view;
    if (moment !== this.#shownMoment) {
      this.#shownMoment = moment;
      const jump = jumpSentence(view);
      this.say(headline(view), jump || detail(view, this.#board.landmarks));
      this.showDice(board);
      if (jump) {
        announce(jump);
        this.#board.plates.hush();
      }
      this.node.dataset.color = board.winner && board.phase === "over" ? board.winner : (board.turn ?? "red");
      if ((isMyTurn(view) && !automatic) || isClosed(view.room) || view.at_limit) announce(headline(view));
    }
    if (canAct && this.#ownDice?.sendSecond()) return;
    const expects = this.#expects(canAct);
    const offer = canAct ? moment : expects;
    this.node.dataset.expects = expects;
    const focused = document.activeElement;
    this.#dieButton.disabled = !this.#mayRoll();
    if (offer === this.#shownOffer) return;
    this.#shownOffer = offer;

    const followsPlay = this.node.contains(focused) || isFocusOnNoControl(focused);
    this.#board.withdraw();
    this.#ownDice?.show(expects);
    fill(this.#choices, this.#controls(expects));
    if (!followsPlay) return;
    // Never a face of the player's own die, or Space would enter a roll that was not thrown.
    const next = this.node.querySelector(/** @type {"button"} */ (".die-button:enabled, .choice, .primary"));
    (next ?? this.#headline).focus({ preventScroll: true });
  }

  /** @param {boolean} canAct */
  #expects(canAct) {
    const { view, backlog } = this.#session;
    if (isClosed(view.room)) return "results";
    if (view.at_limit) return takesPart(view.you) ? "end" : "";
    if (canAct) return view.board.phase;
    return backlog > LONG_WAIT ? "skip" : "";
  }

  #mayRoll() {
    const { canAct, view } = this.#session;
    return canAct && view.board.phase === "roll" && !view.room.own_dice;
  }

  /** @param {string} expects */
  #controls(expects) {
    const session = this.#session;
    const { board } = session.view;
    if (expects === "results")
      return [button(t("table.results"), this.#showResults, { icon: "trophy", kind: "primary" })];
    if (expects === "end") return [button(t("table.end"), () => session.call("end"), { kind: "danger" })];
    if (expects === "skip") return [button(t("table.skip"), () => session.refresh())];
    if (!expects || !board.turn) return [];
    if (expects === "move") {
      const onPick = guarded((/** @type {Move} */ move) => session.play(move.text));
      const onNarrow = (/** @type {Move[]} */ moves) =>
        fillSentence(this.#headline, headline(session.view, moves), namesIn(session.view));
      return offerMoves(this.#board, board.turn, board.moves, onPick, onNarrow);
    }
    const keys = { "aria-keyshortcuts": "P", kind: "decline" };
    return board.may_decline ? [button(t("table.decline"), () => session.play("pass"), keys)] : [];
  }
}
