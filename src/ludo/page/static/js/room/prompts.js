// A question that another player's action brings up. It stays clear of the die, and never takes the focus.

import { fill, h } from "../dom.js";
import { namesIn } from "../players.js";
import { button } from "../ui/controls.js";
import { announce } from "../ui/notices.js";
import { fillSentence } from "../ui/sentence.js";
import { formatNumber, t } from "../wording.js";

/**
 * @typedef {{label: string, run: () => unknown, kind?: string}} Answer
 * @typedef {{words: string, code?: number, answers: Answer[]}} Prompt
 */

/** A tap that comes sooner was aimed at whatever was there before. */
const READING_MS = 800;

/**
 * @param {import("../game/session.js").Session} session
 * @param {() => Prompt | null} current
 * @returns {(root: HTMLElement) => void} puts it on the screen, or in the sheet that covers the screen
 */
export function promptBar(session, current) {
  const node = h("div", { class: "room-prompt", role: "group", "aria-label": t("room.title") });
  let [shown, timer] = ["", 0];

  function holdBriefly() {
    const buttons = [...node.querySelectorAll("button")];
    const enable = (isOn = true) => buttons.forEach((each) => (each.disabled = !isOn));
    enable(false);
    clearTimeout(timer);
    timer = setTimeout(enable, READING_MS);
  }

  session.watch(() => {
    const prompt = current();
    if (JSON.stringify(prompt) === shown) return;
    shown = JSON.stringify(prompt);
    if (!prompt) return fill(node);
    const sentence = h("p");
    fillSentence(sentence, prompt.words, namesIn(session.view));
    const code = prompt.code ? formatNumber(prompt.code) : "";
    const buttons = prompt.answers.map(({ label, run, kind }) => button(label, run, { kind }));
    fill(node, sentence, code && h("b", { class: "code" }, code), h("div", { class: "row halves" }, buttons));
    holdBriefly();
    announce(`${prompt.words} ${code}`);
  });

  return (root) => {
    const sheet = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (node.parentElement === (sheet ?? root)) return;
    if (sheet) sheet.querySelector(".sheet-head")?.after(node);
    else root.append(node);
    holdBriefly();
  };
}
