// The faces by which players enter what they threw. They stand in for the dice, so that no move is offered
// where a face was.

import { fill, h } from "../dom.js";
import { dieFace, FACES } from "../ui/die.js";
import { guarded } from "../ui/notices.js";
import { t } from "../wording.js";

export class OwnDice {
  node = h("div", { class: "throws", role: "group", "aria-labelledby": "status" });
  /** The seq at which the first of two dice was entered, and the second if it came before the answer. */
  #entering = { seq: -1, second: 0 };
  #session;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** They stay in place between two dice, so that the second can follow at once. @param {string} expects */
  show(expects) {
    const { seq, board } = this.#session.view;
    const areWanted = expects ? expects === "roll" : seq === this.#entering.seq;
    // New buttons each time, so that a double tap does not enter the next player's throw.
    if (areWanted !== this.node.hasChildNodes())
      fill(this.node, areWanted && FACES.map((face) => this.#faceButton(face)));
    [...this.node.children].forEach((face, index) =>
      face.classList.toggle("held", Boolean(board.hand?.held.includes(FACES[index]))),
    );
  }

  /** @returns {boolean} whether a second die was waiting, and has now been sent */
  sendSecond() {
    const { seq, second } = this.#entering;
    const { view } = this.#session;
    this.#entering = { seq: -1, second: 0 };
    if (!second || view.seq !== seq + 1 || !view.board.hand?.held.length) return false;
    guarded(() => this.#session.roll(second))();
    return true;
  }

  /** @param {number} face */
  async #enter(face) {
    const { canAct, view } = this.#session;
    if (canAct) this.#entering = { seq: view.board.hand?.throws === 2 ? view.seq : -1, second: 0 };
    else if (view.seq === this.#entering.seq) this.#entering.second ||= face;
    await this.#session.roll(face);
  }

  /** @param {number} face */
  #faceButton(face) {
    const onclick = guarded(() => this.#enter(face));
    const props = { type: "button", class: "face-button", "aria-keyshortcuts": face, onclick };
    return h("button", { ...props, "aria-label": t("table.threw", { face }) }, dieFace(face));
  }
}
