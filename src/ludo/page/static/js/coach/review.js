// The review: findings as they come, and under them the sums of luck. It also supplies the replay's chart.

import { fill, h } from "../dom.js";
import { sentences } from "../format.js";
import { boardAt } from "../replay/stage.js";
import { t } from "../wording.js";
import { ask, consult } from "./requests.js";
import { chanceFigure, chancesTitle } from "./figures.js";
import { FindingsCard } from "./findings.js";
import { Lesson } from "./lesson.js";
import { BIG_LUCK, biggestRolls, isError, luckTag } from "./moments.js";
import { gradeTag } from "./option.js";
import { summaryList } from "./summary.js";

/** @import { Viewer } from "../replay/screen.js" */
/** @import { Child } from "../dom.js" */

/**
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
const part = (title, ...children) => h("section", { class: "review-part" }, h("h2", {}, title), ...children);

/**
 * @param {Viewer} viewer
 * @param {Review} review
 */
function sumsOf(viewer, review) {
  const { own, replay, subjects } = viewer;
  const colors = [...new Set([own ?? replay.players[0], ...replay.players])];
  const end = boardAt(replay, replay.steps.length);
  const resigned = end.resigned.map((color) => t("replay.resigns", { player: subjects[color] }));
  const rolls = biggestRolls(viewer, review);
  return [
    rolls.length > 0 && part(t("review.biggest_rolls"), h("ol", { class: "moments plain-list" }, rolls)),
    part(
      t("review.summary"),
      h(
        "p",
        {},
        sentences([t("review.a_point"), replay.switches.teams === "true" && t("review.shared_luck")]),
      ),
      resigned.length > 0 && h("p", {}, sentences(resigned)),
      summaryList(review, colors, viewer, end.winner !== null),
      h("p", {}, t("review.accuracy.meaning")),
    ),
  ];
}

/**
 * The coach works on it a little at each request, and says what share is done.
 * @param {Viewer} viewer
 * @param {(share: number) => void} onProgress
 * @param {(found: Findings) => void} onFindings
 * @returns {Promise<Review>}
 */
async function fetchReview({ replay, signal }, onProgress, onFindings) {
  for (;;) {
    const answer = await ask("review", { body: replay.record });
    signal.throwIfAborted();
    if (!("done" in answer)) return answer;
    onProgress(answer.done);
    if ("decisions" in answer) onFindings(answer);
  }
}

/** @param {Viewer} viewer */
export function createReview(viewer) {
  const { replay, playbackCard, lines, keeper, signal } = viewer;
  const [waiting, cardSlot, sums] = [
    h("div", { class: "review-wait" }),
    h("div"),
    h("div", { class: "sums" }),
  ];
  const overview = h("div", { class: "overview" });
  const lesson = new Lesson(viewer, overview);
  const findings = new FindingsCard(viewer, lesson, comment);
  fill(overview, waiting, findings.node, cardSlot, sums);
  /** @type {Map<number, Decision>} */
  let decisions = new Map();
  /** @type {Review | undefined} */
  let whole;
  let entered = false;

  /**
   * The grade of the hand just played, which leads to its lesson; or else its luck, if that was great.
   * @param {number} at
   */
  function noteOn(at) {
    if (lesson.isQuiz) return null;
    const made = [...decisions.values()].find(
      ({ entry, moves_made }) => entry < at && at <= entry + moves_made,
    );
    if (!made) return whole && Math.abs(whole.luck[at - 1] ?? 0) >= BIG_LUCK ? luckTag(whole, at - 1) : null;
    const onclick = () => findings.explain(made, "why");
    const props = { type: "button", class: "why", "data-key": "why", "aria-keyshortcuts": "W", onclick };
    return h(
      "button",
      props,
      gradeTag(made.grade),
      " ",
      h("small", {}, t("review.why"), h("kbd", { "aria-hidden": "true" }, "W")),
    );
  }

  /** The chances come last, so until then the chart is of the race. */
  function comment() {
    if (!entered) return;
    if (!whole) return playbackCard.comment({ noteOn });
    const { chances, approximate } = whole;
    const { errors, listed } = findings;
    const marked = errors.filter((made) => made.grade !== "inaccuracy" || listed.includes(made));
    const chart = {
      title: chancesTitle(approximate),
      lines: replay.players.map((color) => ({ color, values: chances.map((row) => row[color]) })),
      marks: marked.map(({ entry, color, grade }) => ({ at: entry + 1, color, kind: grade })),
      nextMark: t("review.next_mistake"),
      format: chanceFigure,
    };
    playbackCard.comment({ chart, noteOn });
  }

  /** @param {number} entry */
  function markOn(entry) {
    const made = decisions.get(entry);
    return made && isError(made) ? gradeTag(made.grade) : false;
  }

  /** @param {Findings} found */
  function show(found) {
    const isNews = whole || found.decisions.length !== decisions.size;
    decisions = new Map(found.decisions.map((made) => [made.entry, made]));
    findings.show(found);
    if (isNews) {
      lines.mark(markOn);
      comment();
    }
    if (entered) findings.resumeLesson();
  }

  consult(
    waiting,
    (onProgress) => fetchReview(viewer, onProgress, show),
    (review) => {
      whole = review;
      fill(waiting);
      fill(sums, sumsOf(viewer, review));
      show(review);
      keeper.onFilled();
    },
  );
  addEventListener("popstate", () => entered && findings.resumeLesson(), { signal });
  return {
    node: h("div", { class: "review" }, overview, lesson.node),
    /** Where the playback card stands on a small screen. */
    cardSlot,
    enter() {
      entered = true;
      comment();
    },
    leave() {
      entered = false;
      lesson.close();
      playbackCard.comment(null);
    },
  };
}
