// Messages between a room's players, and the nudge. They last only as long as the screen.

import { fill, h } from "../dom.js";
import { allOf } from "../format.js";
import { colorsOf, isMyTurn, namesIn } from "../players.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { emblem } from "../ui/icons.js";
import { explain, guarded, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { chime } from "./alerts.js";
import { isAllMuted, isMuted, mute, muteAll } from "./muting.js";

/** @import { Session } from "../game/session.js" */

/** As on the server. */
const MESSAGE_LENGTH = 140;
const KEPT_LINES = 50;

/** The other people for whom the game waits. @param {View} view */
function awaited({ room, board: { turn }, you }) {
  const isPersonsTurn = room.status === "playing" && turn && !room.seats[turn]?.bot;
  const colors = isPersonsTurn && !room.ended ? [turn] : room.unready;
  return colors.filter((color) => !you.colors.includes(color));
}

/**
 * A phone's keyboard covers the page without resizing it.
 * @param {HTMLElement} dialog
 * @param {AbortSignal} signal
 */
function keepAboveKeyboard(dialog, signal) {
  const fit = () => {
    dialog.style.setProperty("--visible-height", `${visualViewport?.height ?? innerHeight}px`);
    dialog.style.setProperty("--visible-top", `${visualViewport?.offsetTop ?? 0}px`);
  };
  for (const name of ["resize", "scroll"]) visualViewport?.addEventListener(name, fit, { signal });
  fit();
}

/** @type {(label: string, checked: boolean, onChange: (checked: boolean) => unknown) => HTMLElement} */
function muteSwitch(label, checked, onChange) {
  const onchange = (/** @type {any} */ event) => onChange(event.target.checked);
  const input = h("input", { type: "checkbox", class: "switch", checked, onchange });
  return h("label", { class: "field" }, h("span", {}, label), input);
}

export class Talk {
  #session;
  #lines = h("ul", { class: "plain-list" });
  #log = h("div", { class: "talk-log", role: "log", tabindex: 0, "aria-label": t("room.talk.title") });
  #problem = h("p", { class: "problem", role: "alert" });
  /** It outlives the sheet, and so keeps a draft. */
  #field = h("input", {
    type: "text",
    maxlength: MESSAGE_LENGTH,
    dir: "auto",
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("room.talk.message"),
    placeholder: t("room.talk.message"),
  });
  /** @type {HTMLDialogElement | null} */
  #sheet = null;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.button = iconButton("talk", t("room.talk.title"), () => this.#open());
    this.button.classList.add("talk-button");
    this.#log.append(h("small", {}, t("room.talk.help")), this.#lines);
    session.addEventListener("message", (/** @type {any} */ { detail }) => this.#onMessage(detail));
    session.addEventListener("nudge", (/** @type {any} */ { detail }) => this.#onNudge(detail));
    session.watch(() => {
      this.button.hidden = !session.view.you.may_talk;
      if (this.button.hidden) this.#sheet?.close();
    });
  }

  /** @param {Color} color */
  #isHeard(color) {
    const { room, you } = this.#session.view;
    if (!you.may_talk || !room.seats[color]) return false;
    return you.colors.includes(color) || !(isAllMuted() || isMuted(this.#session, color));
  }

  /** @param {Message} message */
  #onMessage({ color, text }) {
    if (!this.#isHeard(color)) return;
    const name = namesIn(this.#session.view)[color];
    this.#addLine(h("li", {}, h("b", {}, emblem(color), " ", h("bdi", {}, name)), " ", h("bdi", {}, text)));
    if (this.#sheet || this.#session.view.you.colors.includes(color)) return;
    this.#markUnread(true);
    toast(t("room.talk.said", { name, text }));
  }

  /** @param {Nudge} nudge */
  #onNudge({ color, to }) {
    const { view } = this.#session;
    if (!this.#isHeard(color)) return;
    const names = namesIn(view);
    if (view.you.colors.includes(color)) {
      const words = t("room.talk.nudge_sent", { names: allOf(to.map((each) => names[each])) });
      return this.#addLine(h("li", { class: "muted" }, words));
    }
    if (!to.some((each) => view.you.colors.includes(each))) return;
    const words = t("room.talk.nudged", { name: names[color] });
    this.#addLine(h("li", { class: "muted" }, words));
    chime(this.#session, words);
    if (!this.#sheet) toast(words);
  }

  /** @param {HTMLElement} line */
  #addLine(line) {
    this.#lines.append(line);
    if (this.#lines.childElementCount > KEPT_LINES) this.#lines.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {boolean} isUnread */
  #markUnread(isUnread) {
    this.button.classList.toggle("unread", isUnread);
    this.button.setAttribute("aria-label", isUnread ? t("room.talk.unread") : t("room.talk.title"));
  }

  /**
   * A refusal shows by the field, where the keyboard does not cover it.
   * @param {"say" | "nudge"} route
   * @param {{text?: string}} json
   */
  async #send(route, json = {}) {
    this.#problem.textContent = "";
    try {
      await this.#session.call(route, json);
      return true;
    } catch (error) {
      this.#problem.textContent = explain(error);
      return false;
    }
  }

  #form() {
    const say = guarded(async () => {
      const text = this.#field.value;
      if (!text.trim() || !(await this.#send("say", { text }))) return;
      // More may have been typed meanwhile.
      this.#field.value = this.#field.value.replace(text, "");
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      say();
    };
    // The field keeps the focus, and so a phone keeps its keyboard.
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault();
    const send = h("button", { class: "button primary", onmousedown }, t("room.talk.send"));
    return h("form", { onsubmit }, this.#field, send);
  }

  #showMuting() {
    const session = this.#session;
    const { room, you } = session.view;
    const names = namesIn(session.view);
    const others = colorsOf(room.seats).filter(
      (color) => room.seats[color]?.person && !you.colors.includes(color),
    );
    fill(
      openDialog(t("room.talk.mute"), "muting").body,
      muteSwitch(t("room.talk.mute_all"), isAllMuted(), muteAll),
      others.map((color) =>
        muteSwitch(t("room.talk.mute_one", { name: names[color] }), isMuted(session, color), (isOn) =>
          mute(session, color, isOn),
        ),
      ),
    );
  }

  #open() {
    const session = this.#session;
    const { dialog, body, signal } = openDialog(t("room.talk.title"), "talk");
    this.#sheet = dialog;
    dialog.addEventListener("close", () => {
      this.#sheet = null;
      // Back to the game, so that Space rolls and does not open this again.
      document.querySelector(/** @type {"button"} */ (".turn button:enabled"))?.focus();
    });
    this.#markUnread(false);
    this.#problem.textContent = "";
    const nudge = h("button", { class: "button", onclick: guarded(() => this.#send("nudge")) });
    const turn = h("b", { class: "own-turn", role: "status" });
    const muting = iconButton("muted", t("room.talk.mute"), () => this.#showMuting());
    dialog.querySelector(".sheet-head h2")?.after(turn, muting);
    fill(body, this.#log, this.#problem, nudge, this.#form());
    session.watch(() => {
      const names = allOf(awaited(session.view).map((color) => namesIn(session.view)[color]));
      nudge.hidden = !names;
      fill(nudge, h("span", {}, t("room.talk.nudge", { names })));
      const words = isMyTurn(session.view) ? t("room.your_turn") : "";
      if (turn.textContent !== words) turn.textContent = words;
    }, signal);
    keepAboveKeyboard(dialog, signal);
    this.#log.scrollTop = this.#log.scrollHeight;
    this.#field.focus();
  }
}
