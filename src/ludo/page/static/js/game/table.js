// The screen on which a game is played: it lays out the parts and keeps them in step with the session.

import { BoardView } from "../board/board.js";
import { fill, h } from "../dom.js";
import { colorsOf, isClosed, loneColor, namesIn, takesPart } from "../players.js";
import { rulesName } from "../rules/name.js";
import { ignoreSecondClicks } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { diceOn, handAt, hasHands } from "./history.js";
import { ignoreTapsOnNewControls, listenForKeys } from "./keys.js";
import { MoveList } from "./move-list.js";
import { createPresenter } from "./presenter.js";
import { createRoster, offerRenaming } from "./roster.js";
import { coachPanels, createTools, muteButton, clubLink } from "./tools.js";
import { TurnCard } from "./turn-card.js";

/** @import { Session } from "./session.js" */

/**
 * @param {View} view
 * @param {Color} color
 */
function lastDice({ board, history, opening }, color) {
  if (color === board.turn && diceOn(board).length) return diceOn(board);
  const index = history.findLastIndex((entry) => entry.color === color && entry.die);
  if (index >= 0) return handAt(history, index).dice;
  return opening.findLast((thrown) => thrown.color === color)?.die ?? null;
}

/**
 * @param {BoardView} board
 * @param {View} view
 */
function showPosition(board, view) {
  const last = [...view.history].reverse().find((entry) => entry.move);
  board.show(view.board, last?.move ? { color: last.color, move: last.move } : null);
  board.plates.setPlayers(namesIn(view), view.room.seats);
  for (const color of colorsOf(view.room.seats)) board.plates.setRoll(color, lastDice(view, color));
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {import("../board/plan.js").Plan} plan
 * @param {import("./own-dice.js").OwnDice | null} ownDice
 */
export function showTable(root, session, catalog, plan, ownDice = null) {
  const { room } = session.view;
  const board = new BoardView(plan, { rules: room, nearest: loneColor(session.view) });
  const showResults = guarded(async () =>
    (await withWording(import("./results.js"), "results", "dice")).showResults(session, board.landmarks),
  );
  const card = new TurnCard(session, board, showResults, ownDice);
  const moves = new MoveList(board.landmarks);
  const coach = coachPanels(session, board);
  const tools = createTools(session, catalog, board.landmarks, coach.toggleHint);
  const stage = h("div", { class: "stage" }, board.node);
  const banner = h("p", { class: "banner", role: "status" });
  const standing = h("div", { class: "standing" });
  const table = h(
    "div",
    { class: "table", "data-hands": hasHands(room), "data-own-dice": room.own_dice },
    h("h1", { class: "unseen" }, t("table.heading", { rules: rulesName(room.rules) })),
    topBar(banner, clubLink(session), muteButton(session.signal)),
    createRoster(session, board.landmarks),
    stage,
    h("div", { class: "dock" }, coach.chances, standing, card.node, moves.node, coach.hint),
    tools,
  );
  fill(root, table);
  scrollTo(0, 0);
  session.present = createPresenter(session, board, card, stage);

  let shown = "";
  let resultsShown = false;
  session.watch(() => {
    const { view } = session;
    const moved = session.moment !== shown;
    shown = session.moment;
    if (moved) {
      showPosition(board, view);
      moves.show(view);
    }
    card.update();
    banner.textContent = session.connected ? "" : t("table.reconnecting");
    table.dataset.seq = String(view.seq);
    if (isClosed(view.room) && !resultsShown) {
      resultsShown = true;
      showResults();
    }
  });

  ignoreSecondClicks(board.node, card.node, coach.hint);
  ignoreTapsOnNewControls(session.signal);
  listenForKeys(table, session.signal);
  if (!room.is_room) offerRenaming(session, table);
  const addRemotePlay = guarded(async () =>
    (await withWording(import("../room/remote-play.js"), "room")).addRemotePlay(
      session,
      board,
      card.clock,
      standing,
    ),
  );
  // A game at one screen needs it too, once its seats have gone to another device.
  const isLocal = new AbortController();
  session.watch(() => {
    if (!room.is_room && takesPart(session.view.you)) return;
    isLocal.abort();
    addRemotePlay();
  }, isLocal.signal);
}
