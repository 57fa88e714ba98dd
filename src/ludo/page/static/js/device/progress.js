// Says why the player is waiting: for the download, or because a bot's move cannot be stored.

import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { markIfTall } from "../ui/notices.js";
import { t } from "../wording.js";
import { engine } from "./engine.js";

/** A shorter wait is over before its words could be read. */
const NOTICE_DELAY_MS = 400;

const notice = h("div", { class: "toast device-notice", role: "status", hidden: true });
let trouble = "";
let isOverdue = false;

/** Python's loading progress, as a line of text and a bar. */
export function startingWords() {
  const { state, share } = engine.condition;
  if (state === "interrupted") return [h("span", {}, t("device.interrupted", { percent: percent(share) }))];
  const isDownloading = state !== "starting" && share < 1;
  const words = isDownloading ? t("device.downloading", { percent: percent(share) }) : t("device.starting");
  return [h("span", {}, words), h("progress", { value: isDownloading && share, "aria-hidden": "true" })];
}

const isWaiting = () => engine.isAwaited && engine.condition.state !== "ready";

function render() {
  const showsWait = isOverdue && isWaiting();
  notice.hidden = !showsWait && !trouble;
  fill(notice, showsWait ? startingWords() : trouble);
  markIfTall(notice);
}

/** @param {string} sentence empty once all is well */
export function showTrouble(sentence) {
  if (sentence === trouble) return;
  trouble = sentence;
  render();
}

export function showWaits() {
  let timer = 0;
  document.body.append(notice);
  engine.addEventListener("change", () => {
    if (isWaiting()) timer ||= setTimeout(() => ((isOverdue = true), render()), NOTICE_DELAY_MS);
    else {
      clearTimeout(timer);
      [timer, isOverdue] = [0, false];
    }
    render();
  });
}
