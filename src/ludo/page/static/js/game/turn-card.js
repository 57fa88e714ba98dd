// The die, the status line, and whatever the player can choose just now.

import { offerMoves } from "../board/move-buttons.js";
import { fill, h } from "../dom.js";
import { isClosed, isMyTurn, namesIn, takesPart } from "../players.js";
import { button } from "../ui/controls.js";
import { dieFace, FACES } from "../ui/die.js";
import { announce, guarded } from "../ui/notices.js";
import { fillSentence } from "../ui/sentence.js";
import { t } from "../wording.js";
import { isFocusOnNoControl } from "./keys.js";
import { detail, headline, jumpSentence } from "./status.js";
import { TumblingDie } from "./tumbling-die.js";

/** With this many events still to show, no one here has a turn coming soon. */
const LONG_WAIT = 40;

export class TurnCard {
  die = new TumblingDie();
  /** Where a room's countdown goes. */
  clock = h("span", { class: "clock", role: "timer" });
  #headline = h("p", { class: "headline", id: "status", tabindex: -1 });
  #detail = h("p", { class: "detail" });
  #choices = h("div", { class: "choices", role: "group", "aria-labelledby": "status" });
  /** The faces of a player's own die. They stand in for the die, so that no move is offered where one was. */
  #throws = h("div", { class: "throws", role: "group", "aria-labelledby": "status" });
  #shownMoment = "";
  #shownOffer = "";
  #session;
  #board;
  #isAutomatic;
  #showResults;
  #dieButton;

  /**
   * @param {import("./session.js").Session} session
   * @param {import("../board/board.js").BoardView} board
   * @param {() => boolean} isAutomatic whether the page is about to act for the player
   * @param {() => unknown} showResults
   */
  constructor(session, board, isAutomatic, showResults) {
    this.#isAutomatic = isAutomatic;
    this.#session = session;
    this.#board = board;
    this.#showResults = showResults;
    this.#dieButton = h(
      "button",
      {
        type: "button",
        class: "die-button",
        "aria-keyshortcuts": "R Space",
        onclick: () => guarded(() => session.roll())(),
      },
      this.die.node,
      h("span", { class: "unseen" }, t("table.roll_button")),
      h("kbd", { "aria-hidden": "true" }, t("common.key.space")),
    );
    const words = h("div", { class: "status" }, this.#headline, this.#detail);
    this.node = h("div", { class: "turn" }, this.#dieButton, this.#throws, words, this.clock, this.#choices);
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

  update() {
    const { view, moment } = this.#session;
    const automatic = this.#isAutomatic();
    const canAct = this.#session.canAct && !automatic;
    const { board } = view;
    if (moment !== this.#shownMoment) {
      this.#shownMoment = moment;
      const jump = jumpSentence(view);
      this.say(headline(view), jump || detail(view, this.#board.landmarks));
      this.die.show(board.die);
      if (jump) {
        announce(jump);
        this.#board.plates.hush();
      }
      this.node.dataset.color = board.winner && board.phase === "over" ? board.winner : (board.turn ?? "red");
      if ((isMyTurn(view) && !automatic) || isClosed(view.room) || view.at_limit) announce(headline(view));
    }
    const expects = this.#expects(canAct);
    const offer = canAct ? moment : expects;
    this.node.dataset.expects = expects;
    const focused = document.activeElement;
    this.#dieButton.disabled = !this.#mayRoll();
    if (offer === this.#shownOffer) return;
    this.#shownOffer = offer;

    const followsPlay = this.node.contains(focused) || isFocusOnNoControl(focused);
    this.#board.withdraw();
    fill(
      this.#throws,
      expects === "roll" && view.room.own_dice && FACES.map((face) => this.#faceButton(face)),
    );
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
      return offerMoves(this.#board, board.turn, board.moves, onPick);
    }
    const keys = { "aria-keyshortcuts": "P", kind: "decline" };
    return board.may_decline ? [button(t("table.decline"), () => session.play("pass"), keys)] : [];
  }

  /** @param {number} face */
  #faceButton(face) {
    const onclick = guarded(() => this.#session.roll(face));
    const props = { type: "button", class: "face-button", "aria-keyshortcuts": face, onclick };
    return h("button", { ...props, "aria-label": t("table.threw", { face }) }, dieFace(face));
  }
}
