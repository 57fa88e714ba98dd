// Requests to the coach, which may be busy.

import { hasCode, request } from "../api.js";
import { fill, h } from "../dom.js";
import { percent } from "../format.js";
import { wait } from "../settings.js";
import { button } from "../ui/controls.js";
import { explain } from "../ui/notices.js";
import { t } from "../wording.js";

/** @import { RequestOptions } from "../api.js" */

const BUSY_PAUSES_MS = [1000, 3000];

/**
 * @param {string} path under /api/internal/
 * @param {RequestOptions} options
 */
export async function ask(path, options) {
  const send = () => request(`internal/${path}`, options);
  for (const pause of BUSY_PAUSES_MS) {
    try {
      return await send();
    } catch (error) {
      if (!hasCode(error, "unavailable")) throw error;
      await wait(pause);
    }
  }
  return send();
}

/**
 * Fill a container with the coach's answer, and until then with the wait, or a failure and a way to retry.
 * @template T
 * @param {HTMLElement} container
 * @param {(onProgress: (share: number) => void) => Promise<T>} question which may say how far it has come
 * @param {(answer: T) => void} show
 */
export async function consult(container, question, show) {
  const words = h("p", {}, t("coach.thinking"));
  const dots = h("span", { class: "dots" }, h("i"), h("i"), h("i"), h("i"));
  const waiting = h("div", { class: "coach-wait", role: "status" }, dots, words);
  fill(container, waiting);
  const bar = h("progress", { "aria-label": t("coach.thinking") });
  /** @param {number} share */
  function onProgress(share) {
    waiting.setAttribute("aria-live", "off"); // It changes too often to be read out.
    dots.replaceWith(bar);
    bar.value = share;
    words.textContent = t("coach.progress", { percent: percent(share) });
  }
  let answer;
  try {
    answer = await question(onProgress);
  } catch (error) {
    const retry = button(t("common.try_again"), () => {
      // The button is about to go, and must not take the focus with it.
      container.tabIndex = -1;
      container.focus();
      return consult(container, question, show);
    });
    const problem = h("p", { role: "alert" }, h("b", {}, t("coach.failed")), " ", explain(error));
    const failure = h("div", { class: "coach-wait" }, problem, retry);
    fill(container, failure);
    return failure.scrollIntoView({ block: "nearest" });
  }
  show(answer);
}
