// The view for a big screen: every table as it is played, and the ranking. It needs no input.

import { BRIEF_MS } from "../../api.js";
import { BoardView } from "../../board/board.js";
import { loadPlan } from "../../board/plan.js";
import { meanProgress } from "../../board/steps.js";
import { fill, h, loadStyles } from "../../dom.js";
import { iconButton } from "../../ui/controls.js";
import { icon } from "../../ui/icons.js";
import { t } from "../../wording.js";
import { clubInvitation } from "../links.js";
import { live, offlineNotice, redraw } from "../parts.js";
import { projectedChoice } from "../projecting.js";
import { ranked, standingsTable } from "../standings.js";
import { presentSeasonName } from "../words.js";
import { podium, rankingTable, seatList, tableHead } from "./scores.js";
import { currentRound, isInPlay, progressOf, runningEvening, stageOf } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */
/** @typedef {{game: Pick<Summary, "room" | "board">, board: BoardView}} Watched */

const POLL_MS = 2000;
const PAGE_MS = 8000;
const ROWS_A_LIST = 12;
const MOST_LISTS = 3;
/** As a share of its usual size. */
const SMALLEST_NAME = 0.7;
/** With more tables, a board would be too small to follow. */
const MOST_BOARDS = 6;
const MOST_IN_ONE_ROW = 3;

/** Which round is being played, as the server names it with its boards. @param {ClubView} club */
const roundKey = ({ evening }) => evening && !evening.is_over && `${evening.number} ${evening.rounds.length}`;

/** The games of the round on show, as they stand. */
class Tables {
  /** By their round and number. @type {Map<string, Watched>} */
  #games = new Map();
  #feed;

  /** @param {ClubFeed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** @param {EveningTable} table */
  get({ number, entered }) {
    return entered ? undefined : this.#games.get(`${roundKey(this.#feed.view)} ${number}`);
  }

  /** Poll the games. A failure leaves the picture as it was, and the feed reports a lost connection. */
  async follow() {
    if (this.#feed.signal.aborted) return;
    if (!document.hidden) await this.#look().catch(() => {});
    setTimeout(() => this.follow(), POLL_MS);
  }

  async #look() {
    const evening = runningEvening(this.#feed.view);
    const tables = evening && !evening.on_boards ? currentRound(evening).tables : [];
    const hasSettled = (/** @type {EveningTable} */ table) =>
      table.entered ||
      table.status === "void" ||
      (!isInPlay(table) && this.get(table)?.game.room.status === "over");
    if (tables.every(hasSettled)) return;
    /** @type {{round: string, boards: Record<string, Watched["game"]>}} */
    const { round, boards } = await this.#feed.get("projector/boards", BRIEF_MS);
    for (const key of this.#games.keys()) if (!key.startsWith(`${round} `)) this.#games.delete(key);
    for (const [number, game] of Object.entries(boards)) {
      const key = `${round} ${number}`;
      const board =
        this.#games.get(key)?.board ??
        new BoardView(await loadPlan(game.room.board_name), { rules: game.room });
      if (tables.length <= MOST_BOARDS) board.show(game.board);
      this.#games.set(key, { game, board });
    }
    this.#feed.redraw();
  }
}

/**
 * How far a colour has come, or that its table waits for it.
 * @param {Watched} watched
 * @param {Color} color
 */
function progress({ game: { room, board: position }, board }, color) {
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
    const ids = String(roundKey(feed.view));
    if (ids !== shown)
      fill(
        grid,
        tables.map(() => h("li", {}, h("div", { class: "tile-words" }), h("div", { class: "tile-board" }))),
      );
    shown = ids;
    grid.hidden = !round;
    const onBoards = evening?.on_boards ?? false;
    const hasBoards = !onBoards && tables.length <= MOST_BOARDS;
    const columns =
      tables.length <= MOST_IN_ONE_ROW
        ? tables.length
        : tables.length <= MOST_BOARDS
          ? 2
          : Math.ceil(Math.sqrt(tables.length));
    grid.classList.toggle("upright", tables.length > 1 && columns === tables.length);
    grid.classList.toggle("with-boards", hasBoards);
    grid.style.setProperty("--columns", `${columns}`);
    grid.style.setProperty("--seats", `${Math.max(0, ...tables.map(({ seats }) => seats.length))}`);
    tables.forEach((table, index) => {
      const [words, picture] = /** @type {HTMLElement[]} */ ([...grid.children[index].children]);
      const watched = games.get(table);
      const seats = seatList(
        table,
        round?.is_final ?? false,
        ({ color }) => watched && progress(watched, color),
      );
      redraw(words, [tableHead(table, onBoards, "h2"), seats]);
      if (hasBoards && watched && !picture.firstChild) picture.append(watched.board.node);
      if (!watched) picture.replaceChildren();
    });
  });
  games.follow();
  return grid;
}

/**
 * The ranking beside a tournament, or the standings across the whole screen, a page at a time.
 * @param {ClubFeed} feed
 * @param {() => ClubView["projected"]} projected
 */
function ranking(feed, projected) {
  let turns = 0;
  const timer = setInterval(() => {
    turns++;
    feed.redraw();
  }, PAGE_MS);
  feed.signal.addEventListener("abort", () => clearInterval(timer));
  return live(feed, h("section", { class: "projector-ranking" }), (club) => {
    const shows = projected();
    const evening = shows === "tournament" ? club.evening : null;
    const figure = shows === "points" ? "points" : "ratings";
    const lists = Math.max(1, Math.ceil((evening ?? club).standings.length / ROWS_A_LIST));
    const columns = shows === "tournament" ? 1 : Math.min(lists, MOST_LISTS);
    const pages = Math.ceil(lists / columns);
    const page = turns % pages;
    /** @type {<T>(all: T[], list: number) => T[]} */
    const part = (all, list) => all.slice(list * ROWS_A_LIST, (list + 1) * ROWS_A_LIST);
    const tables = Array.from(
      { length: Math.min(columns, lists - page * columns) },
      (_, at) => page * columns + at,
    ).map((list) =>
      evening
        ? rankingTable(feed, evening, part(evening.standings, list), true)
        : standingsTable(feed, part(ranked(club, figure), list), figure, true),
    );
    return [
      h(
        "div",
        { class: "table-head" },
        h("h2", {}, evening ? t("evening.ranking") : t("club.standings")),
        pages > 1 && h("small", {}, t("evening.page", { page: page + 1, pages })),
      ),
      h("div", { class: "lists" }, tables),
    ];
  });
}

/**
 * Pupils may differ only in their last letters. So a name that would be cut is made smaller, or takes two lines.
 * @param {HTMLElement} view
 */
function fitNames(view) {
  const names = /** @type {HTMLElement[]} */ ([...view.querySelectorAll(".name")]);
  const isCut = (/** @type {HTMLElement} */ name) => name.scrollWidth > name.clientWidth;
  for (const name of names) {
    name.classList.remove("two-lines");
    name.style.fontSize = "";
  }
  // In each step all are measured before any is changed, so that the page is laid out only once for it.
  const cut = names.filter(isCut);
  const shares = cut.map((name) => Math.max(SMALLEST_NAME, name.clientWidth / (name.scrollWidth + 4)));
  cut.forEach((name, index) => (name.style.fontSize = `${shares[index]}em`));
  for (const name of cut.filter(isCut)) {
    name.style.fontSize = `${SMALLEST_NAME}em`;
    name.classList.add("two-lines");
  }
  for (const name of cut.filter((name) => isCut(name) || name.scrollHeight > name.clientHeight + 2))
    name.classList.remove("two-lines");
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed) {
  await loadStyles("club/evening/projector");
  if (feed.signal.aborted) return;
  // What is chosen here holds until an organiser chooses, or a round is drawn.
  let [projected, told] = [feed.view.projected, ""];
  const [choice, showChoice] = projectedChoice((chosen) => {
    projected = chosen;
    feed.redraw();
  }, "bare");
  const view = h("div", { class: "projector" });
  feed.watch(() => {
    const news = `${feed.view.projected} ${roundKey(feed.view)}`;
    if (news !== told) [projected, told] = [feed.view.projected, news];
    showChoice(projected);
    view.classList.toggle("only-standings", projected !== "tournament");
  });
  const title = live(feed, h("div", { class: "projector-title" }), (club) => {
    const [evening, season] = [projected === "tournament" && club.evening, presentSeasonName(club)];
    return [
      h("h1", {}, h("bdi", {}, club.name)),
      evening
        ? h("p", {}, h("b", {}, stageOf(evening)), !evening.is_over && h("span", {}, progressOf(evening)))
        : season && h("p", {}, h("b", {}, h("bdi", {}, season))),
    ];
  });
  const back = h("a", { class: "icon-button", "aria-label": t("evening.projector.back") }, icon("back"));
  const enlarge = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  const joining = h(
    "div",
    { class: "projector-join" },
    live(feed, h("p"), ({ is_open, is_private }) => {
      if (is_private) return t("evening.projector.only_join");
      return is_open ? t("evening.projector.join") : t("evening.projector.follow");
    }),
    clubInvitation(feed),
  );
  const still = live(feed, h("div", { class: "projector-still" }), ({ evening }) =>
    evening
      ? evening.is_over && (podium(evening) ?? h("p", {}, t("evening.over")))
      : h("p", {}, t("evening.projector.waiting")),
  );
  feed.watch(() => {
    back.href = feed.view.evening ? feed.address("evening") : feed.address();
    joining.hidden = feed.invitation === null || (feed.view.is_private && !feed.view.is_open);
    // So that the address can be opened on any computer.
    const address = feed.invitation && feed.address("projector", feed.invitation);
    if (address && address !== location.hash) history.replaceState(null, "", address);
  });
  const head = h(
    "div",
    { class: "projector-head" },
    !feed.projectorCode && back,
    title,
    choice,
    document.fullscreenEnabled && iconButton("screen", t("evening.projector.full"), enlarge),
  );
  fill(
    view,
    offlineNotice(feed),
    head,
    joining,
    tableGrid(feed),
    still,
    ranking(feed, () => projected),
  );
  fill(root, view);
  feed.watch(() => fitNames(view));
  addEventListener("resize", () => fitNames(view), { signal: feed.signal });
}
