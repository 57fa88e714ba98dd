// The view for a big screen: every table as it is played, and the ranking. It needs no input and no token.

import { BRIEF_MS, request } from "../../api.js";
import { BoardView } from "../../board/board.js";
import { loadPlan } from "../../board/plan.js";
import { meanProgress } from "../../board/steps.js";
import { fill, h, loadStyles } from "../../dom.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../wording.js";
import { clubInvitation } from "../links.js";
import { live, offlineNotice, redraw } from "../parts.js";
import { ranked, standingsTable } from "../standings.js";
import { podium, rankingTable, seatList, tableHead } from "./scores.js";
import { currentRound, isInPlay, progressOf, stageOf } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */
/** @typedef {{summary: Summary, board: BoardView}} Watched */

const POLL_MS = 2000;
const PAGE_MS = 8000;
const ROWS_A_PAGE = 12;
/** With more tables, a board would be too small to follow. */
const MOST_BOARDS = 6;
const MOST_IN_ONE_ROW = 3;

/** The games of the round on show, as they stand. */
class Tables {
  /** @type {Map<string, Watched>} */
  #games = new Map();
  #feed;

  /** @param {ClubFeed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** @param {string} game */
  get(game) {
    return this.#games.get(game);
  }

  /** Poll the games. A failure leaves the picture as it was, and the feed reports a lost connection. */
  async follow() {
    if (this.#feed.signal.aborted) return;
    if (!document.hidden) await this.#look().catch(() => {});
    setTimeout(() => this.follow(), POLL_MS);
  }

  async #look() {
    const { evening } = this.#feed.view;
    const tables = evening && !evening.is_over ? currentRound(evening).tables : [];
    for (const id of this.#games.keys()) if (!tables.some(({ game }) => game === id)) this.#games.delete(id);
    const hasSettled = (/** @type {EveningTable} */ table) =>
      !isInPlay(table) && (table.status === "void" || this.get(table.game)?.summary.room.status === "over");
    const ids = tables.filter((table) => !hasSettled(table)).map(({ game }) => game);
    if (!ids.length) return;
    /** @type {Summary[]} */
    const summaries = await request("internal/games/summaries", { json: { ids }, timeout: BRIEF_MS });
    for (const summary of summaries) {
      const { id, room } = summary;
      const board = this.get(id)?.board ?? new BoardView(await loadPlan(room.board_name), { rules: room });
      if (tables.length <= MOST_BOARDS) board.show(summary.board);
      this.#games.set(id, { summary, board });
    }
    this.#feed.redraw();
  }
}

/**
 * How far a colour has come, or that its table waits for it.
 * @param {Watched} watched
 * @param {Color} color
 */
function progress({ summary: { room, board: position }, board }, color) {
  if (room.status === "waiting")
    return room.unready.includes(color) && h("small", {}, t("evening.not_ready"));
  const steps = position.pawns[color] ?? [];
  const bar = h("i");
  bar.style.inlineSize = `${100 * meanProgress(steps, board.landmarks)}%`;
  return h("span", { class: "way" }, bar);
}

/**
 * A tile for each table. A tile lasts as long as its round, so that the pawns on its board can move.
 * @param {ClubFeed} feed
 */
function tableGrid(feed) {
  const games = new Tables(feed);
  const grid = h("ul", { class: "tiles plain-list" });
  let shown = "";
  feed.watch(() => {
    const { evening } = feed.view;
    const round = evening && !evening.is_over ? currentRound(evening) : null;
    const tables = round?.tables ?? [];
    const ids = String(tables.map(({ game }) => game));
    if (ids !== shown)
      fill(
        grid,
        tables.map(() => h("li", {}, h("div", { class: "tile-words" }), h("div", { class: "tile-board" }))),
      );
    shown = ids;
    grid.hidden = !round;
    const hasBoards = tables.length <= MOST_BOARDS;
    const columns =
      tables.length <= MOST_IN_ONE_ROW ? tables.length : hasBoards ? 2 : Math.ceil(Math.sqrt(tables.length));
    grid.classList.toggle("upright", tables.length > 1 && columns === tables.length);
    grid.classList.toggle("with-boards", hasBoards);
    grid.style.setProperty("--columns", `${columns}`);
    grid.style.setProperty("--seats", `${Math.max(0, ...tables.map(({ seats }) => seats.length))}`);
    tables.forEach((table, index) => {
      const [words, picture] = /** @type {HTMLElement[]} */ ([...grid.children[index].children]);
      const watched = games.get(table.game);
      const seats = seatList(
        table,
        round?.is_final ?? false,
        ({ color }) => watched && progress(watched, color),
      );
      redraw(words, [tableHead(table, "h2"), seats]);
      if (hasBoards && watched && !picture.firstChild) picture.append(watched.board.node);
    });
  });
  games.follow();
  return grid;
}

/**
 * The ranking, a page at a time where it is long. With no evening, the club's standings.
 * @param {ClubFeed} feed
 */
function ranking(feed) {
  let turns = 0;
  const timer = setInterval(() => {
    turns++;
    feed.redraw();
  }, PAGE_MS);
  feed.signal.addEventListener("abort", () => clearInterval(timer));
  return live(feed, h("section", { class: "projector-ranking" }), (club) => {
    const { evening } = club;
    const pages = Math.max(1, Math.ceil((evening ?? club).standings.length / ROWS_A_PAGE));
    const page = turns % pages;
    const onPage = /** @template T @param {T[]} all */ (all) =>
      all.slice(page * ROWS_A_PAGE, (page + 1) * ROWS_A_PAGE);
    return [
      h(
        "div",
        { class: "table-head" },
        h("h2", {}, evening ? t("evening.ranking") : t("club.standings")),
        pages > 1 && h("small", {}, t("evening.page", { page: page + 1, pages })),
      ),
      evening
        ? rankingTable(feed, onPage(evening.standings), true)
        : standingsTable(feed, onPage(ranked(club))),
    ];
  });
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed) {
  await loadStyles("club/evening/projector");
  if (feed.signal.aborted) return;
  const title = live(feed, h("div", { class: "projector-title" }), ({ name, evening }) => [
    h("h1", {}, h("bdi", {}, name)),
    evening &&
      h("p", {}, h("b", {}, stageOf(evening)), !evening.is_over && h("span", {}, progressOf(evening))),
  ]);
  const back = h("a", { class: "icon-button", "aria-label": t("evening.projector.back") }, icon("back"));
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const joining = h(
    "div",
    { class: "projector-join" },
    live(feed, h("p"), ({ is_open }) =>
      is_open ? t("evening.projector.join") : t("evening.projector.follow"),
    ),
    clubInvitation(feed),
  );
  const still = live(feed, h("div", { class: "projector-still" }), ({ evening }) =>
    evening
      ? evening.is_over && (podium(evening) ?? h("p", {}, t("evening.over")))
      : h("p", {}, t("evening.projector.waiting")),
  );
  feed.watch(() => {
    back.href = feed.view.evening ? feed.address("evening") : feed.address();
    joining.hidden = feed.invitation === null;
    // So that the address can be opened on any computer.
    const address = feed.invitation && feed.address("projector", feed.invitation);
    if (address && address !== location.hash) history.replaceState(null, "", address);
  });
  const head = h(
    "div",
    { class: "projector-head" },
    back,
    title,
    document.fullscreenEnabled && iconButton("screen", t("evening.projector.full"), enlarge),
  );
  fill(
    root,
    h(
      "div",
      { class: "projector" },
      offlineNotice(feed),
      head,
      joining,
      tableGrid(feed),
      still,
      ranking(feed),
    ),
  );
}
