// A recorded game, to step through or to review with the coach.

import { request } from "../api.js";
import { BoardView } from "../board/board.js";
import { loadPlan } from "../board/plan.js";
import { checkDice } from "../dice/check.js";
import { evidenceInRecord } from "../dice/evidence.js";
import { verdictButton } from "../dice/verdict.js";
import { fill, h, loadStyles } from "../dom.js";
import { isClosed, loneColor, recordedSeats, seatNames, seatSubjects, resultsAddress } from "../players.js";
import { rulesName } from "../rules/name.js";
import { savedGame } from "../saved.js";
import { iconButton, segmented } from "../ui/controls.js";
import { saveRecord } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { moreBelow } from "../ui/more-below.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { analysisLink } from "./analysis-link.js";
import { createLines } from "./lines.js";
import { keepPlace, place } from "./place.js";
import { recordHeading } from "./record-heading.js";
import { createPlaybackCard } from "./playback-card.js";
import { Playhead } from "./playhead.js";
import { rematchNotice } from "./rematch-notice.js";
import { createStage } from "./stage.js";
import { listenForPlaybackKeys } from "./playback-controls.js";

/**
 * @typedef {{gameId: string} | {replay: Replay}} Source
 * @typedef {object} Viewer the parts of this screen that the review works with
 * @property {Replay} replay
 * @property {ByColor<Seat>} seats
 * @property {Record<Color, string>} names
 * @property {Record<Color, Subject>} subjects
 * @property {Color | null} own the colour of whoever is looking, if that is known
 * @property {import("../dice/check.js").Check} check of the dice
 * @property {BoardView} board
 * @property {Playhead} playhead
 * @property {AbortSignal} signal aborted when the screen is left
 * @property {ReturnType<typeof createPlaybackCard>} playbackCard
 * @property {ReturnType<typeof createLines>} lines
 * @property {ReturnType<typeof keepPlace>} keeper
 * @property {ReturnType<typeof analysisLink>} analysis
 */

/** As in replay.css: there is room for the playback card to stand still above the panel. */
const ROOMY = "(orientation: landscape) and (min-width: 960px) and (min-height: 700px)";

/** @typedef {Omit<Viewer, "playbackCard" | "lines" | "keeper" | "analysis">} Basics */

/**
 * @param {Source} source
 * @returns {Promise<Replay> | Replay}
 */
const fetchReplay = (source) =>
  "gameId" in source ? request(`internal/games/${source.gameId}/replay`) : source.replay;

/**
 * For the colour that this browser played, and the game's club. A replay works without them.
 * @param {Source} source
 * @returns {Promise<View | null>}
 */
async function fetchGame(source) {
  if (!("gameId" in source)) return null;
  return request(`internal/games/${source.gameId}`, { token: savedGame(source.gameId).token }).catch(
    () => null,
  );
}

/**
 * A room without hints has no review or analysis either, until it has a winner or is closed.
 * @param {View} view
 */
const allowsCoach = ({ room, board }) => room.coach || isClosed(room) || board.winner !== null;

/**
 * The choice between the moves and the review, and the panel that shows either.
 * @param {Viewer} viewer
 * @param {Source} source
 * @param {string} first
 */
function createPanels(viewer, source, first) {
  const heading = h("h1", { class: "unseen" });
  const { lines, playbackCard, keeper, signal } = viewer;
  const roomy = matchMedia(ROOMY);
  const panel = h("div");
  /** @type {ReturnType<typeof import("../coach/review.js").createReview> | undefined} */
  let review;
  let chosen = first;

  /** On a small screen the findings come first, and the card stands below them. */
  function placeCard() {
    const slot = chosen === "review" && !roomy.matches && review?.cardSlot;
    if (slot) slot.append(playbackCard.node);
    else if (tabs.previousSibling !== playbackCard.node) tabs.before(playbackCard.node);
  }
  roomy.addEventListener("change", placeCard, { signal });

  /** @param {string} mode */
  async function open(mode) {
    chosen = mode;
    const rules = rulesName(viewer.replay.rules);
    heading.textContent =
      mode === "review" ? t("replay.heading.review", { rules }) : t("replay.heading.replay", { rules });
    const address = "gameId" in source ? `#/${mode}/${source.gameId}` : `#/record/${mode}`;
    history.replaceState(place(), "", address);
    if (mode === "replay") {
      review?.leave();
      placeCard();
      fill(panel, lines.node);
      lines.follow();
      return keeper.onFilled();
    }
    const styles = ["coach/coach", "coach/review"].map(loadStyles);
    const [{ createReview }] = await Promise.all([
      withWording(import("../coach/review.js"), "coach", "review"),
      ...styles,
    ]);
    if (chosen !== mode || signal.aborted) return;
    review ??= createReview(viewer);
    fill(panel, review.node);
    placeCard();
    tabs.parentElement?.scrollTo(0, 0);
    review.enter();
  }

  /** @type {[string, import("../dom.js").Child[]][]} */
  const modes = [
    ["replay", [icon("list"), t("replay.moves")]],
    ["review", [icon("chart"), t("replay.review")]],
  ];
  const tabs = segmented(t("replay.show"), modes, first, (mode) => guarded(open)(mode), "bare");
  return { heading, tabs, panel, open };
}

/**
 * @param {HTMLElement} root
 * @param {Source} source
 * @param {{review: boolean, signal: AbortSignal}} options
 */
export async function showReplay(root, source, { review, signal }) {
  const [replay, game] = await Promise.all([
    fetchReplay(source),
    fetchGame(source),
    loadStyles("replay/replay"),
    loadStyles("replay/playback-card"),
    loadStyles("dice/dice"),
  ]);
  const plan = await loadPlan(replay.board_name);
  if (signal.aborted) return;
  const you = game && loneColor(game);
  const seats = recordedSeats(replay);
  const names = seatNames(seats, you);
  const subjects = seatSubjects(seats, you);
  const people = replay.players.filter((color) => !replay.bots[color]);
  const own = you ?? (people.length === 1 ? people[0] : null);
  const board = new BoardView(plan, { rules: replay, nearest: own, names });
  const isHalfway = (/** @type {number} */ at) =>
    replay.switches.dice === "2" && Boolean(replay.steps[at - 1]?.is_held);
  const playhead = new Playhead(replay.steps.length, createStage(board, replay), isHalfway);
  const evidence = evidenceInRecord(replay, "gameId" in source ? source.gameId : null, names);
  const check = checkDice(evidence);
  const parts = { replay, seats, names, subjects, own, check, board, playhead, signal };
  const playbackCard = createPlaybackCard(parts);
  const isCoached = !game || allowsCoach(game);
  const mode = review && isCoached ? "review" : "replay";
  // Which of these two scrolls depends on the window.
  const [side, frame] = [h("div", { class: "viewer-side" }), h("div", { class: "panel" })];
  const keeper = keepPlace(playhead, [side, frame], signal);
  const viewer = { ...parts, playbackCard, lines: createLines(parts), keeper, analysis: analysisLink(parts) };
  const { heading, tabs, panel, open } = createPanels(viewer, source, mode);

  const [href, label] =
    "gameId" in source
      ? [game ? resultsAddress(game) : `#/game/${source.gameId}`, t("replay.to_game")]
      : ["#/record", t("replay.to_record")];
  const club = game?.room.club;
  const toClub = {
    href: `#/club/${club?.id}`,
    "aria-label": t("replay.to_club"),
    title: t("replay.to_club"),
  };
  const bar = topBar(
    club && h("a", { class: "icon-button", ...toClub }, icon("trophy")),
    isCoached && viewer.analysis.node,
    iconButton("download", t("replay.download"), () => saveRecord(replay.record), {
      "aria-keyshortcuts": "D",
    }),
  );
  bar.prepend(h("a", { class: "icon-button back", href, "aria-label": label, title: label }, icon("back")));
  const verdict = verdictButton(
    check,
    guarded(async () => {
      const [{ openDialog }, { fillDicePanel }] = await Promise.all([
        import("../ui/dialog.js"),
        import("../dice/panel.js"),
      ]);
      if (!signal.aborted) fillDicePanel(openDialog(t("replay.dice")).body, evidence, check, replay.is_over);
    }),
  );
  if (!isCoached) fill(tabs, h("p", { class: "coach-off" }, t("replay.coach_off")));
  fill(frame, panel);
  fill(side, recordHeading(replay), playbackCard.node, tabs, frame, moreBelow(frame));
  if (check.status === "mismatch") side.prepend(verdict);
  else side.append(verdict);
  if (game?.room.is_room) side.prepend(rematchNotice(game, signal));
  const screen = h(
    "div",
    { class: "viewer" },
    heading,
    bar,
    h("div", { class: "viewer-board" }, board.node),
    h("div", { class: "viewer-column" }, side, moreBelow(side)),
  );
  fill(root, screen);
  playhead.seek(place().at ?? 0);

  signal.addEventListener("abort", () => playhead.pause());
  listenForPlaybackKeys(screen, signal);
  await open(mode);
}
