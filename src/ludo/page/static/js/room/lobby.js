// A room before its game starts: who is here, the rules, the invitation.

import { hasCode } from "../api.js";
import { thumbnail } from "../board/thumbnail.js";
import { fill, h } from "../dom.js";
import { allOf, sentences } from "../format.js";
import { showRules } from "../game/sheets.js";
import { clubLink } from "../game/tools.js";
import { deleteGame } from "../home/delete-game.js";
import { seatNames, takesPart } from "../players.js";
import { rulesName } from "../rules/name.js";
import { chipLabel } from "../rules/switch-labels.js";
import { contribute, forgetGame, savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { confirmed } from "../ui/dialog.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t } from "../wording.js";
import { backInButton, mayAskBackIn } from "./back-in.js";
import { invitation } from "./invitation.js";
import { joinForm } from "./join-form.js";
import { showTransfer } from "./transfer.js";
import { roomOptions } from "./options.js";
import {
  awaitsReadiness,
  canSpareASeat,
  freeSeats,
  hasControls,
  isDrawn,
  mayDelete,
  openSeats,
} from "./rights.js";
import { isMissing, seatList } from "./seat-list.js";
import { lossSentence, announceLostSeats } from "./notices.js";

/** @import { Session } from "../game/session.js" */

/** @type {(title: string, ...children: import("../dom.js").Child[]) => HTMLElement} */
const card = (title, ...children) => h("section", { class: "card stack" }, h("h2", {}, title), children);

/**
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
function rulesCard(session, catalog, signal) {
  const { room } = session.view;
  const unusual = Object.entries(room.switches).filter(
    ([name, value]) => name !== "board" && value !== catalog.presets.classic[name],
  );
  const chips = unusual.map(([name, value]) => h("li", {}, chipLabel(name, value)));
  const board = h("p", { class: "row lobby-board" });
  session.watch(() => {
    const name = session.view.room.board_name;
    fill(board, thumbnail(name, catalog), t(`room.board.${name}`));
  }, signal);
  return card(
    rulesName(room.rules),
    board,
    chips.length > 0 && h("ul", { class: "chips plain-list row" }, chips),
    button(t("room.read_rules"), () => showRules(session), { icon: "book" }),
    roomOptions(session, signal),
    h("small", {}, t("room.dice_hash"), " ", h("code", {}, savedGame(session.id).hash)),
  );
}

/** @param {View} view */
function greeting(view) {
  const { room, you } = view;
  if (room.club?.round)
    return room.club.is_final ? t("room.final") : t("room.round", { number: room.club.round });
  if (room.is_rematch) return t("room.rematch");
  if (you.host) return t("room.hosting");
  if (you.colors.length) return t("room.seated");
  return freeSeats(view).length ? t("room.invited") : t("room.full");
}

/** @param {View} view */
const isUnready = ({ room, you }) =>
  awaitsReadiness(room) && you.colors.some((color) => room.unready.includes(color) || room.seats[color]?.bot);

/** A rematch starts by itself, unless it has nobody left to get ready. @param {Session} session */
function mayStart(session) {
  const { room, you } = session.view;
  if (awaitsReadiness(room)) return you.host && !you.colors.length && !room.unready.length;
  return hasControls(session) || (you.colors.length > 0 && session.clocks.isOver("lobby"));
}

/** What the room is waiting for. @param {Session} session */
function progress(session) {
  const { room, you } = session.view;
  const count = openSeats(room).length;
  const forPlayers = count > 0 && t("room.waiting_for", { count });
  if (!awaitsReadiness(room))
    return forPlayers || (mayStart(session) ? t("room.ready") : t("room.waiting_for_host"));
  const others = room.unready.filter((color) => !you.colors.includes(color));
  const names = allOf(others.map((color) => seatNames(room.seats)[color]));
  return sentences([
    t("room.starts_when_ready"),
    others.length > 0 && t("room.waiting_for_names", { names }),
    forPlayers,
  ]);
}

/** How to get going sooner. @param {Session} session */
function advice(session) {
  const { room, you } = session.view;
  if (!takesPart(you)) return "";
  if (room.unready.some((color) => isMissing(session, color)))
    return isDrawn(room) ? t("room.bot_for_missing") : t("room.settle_missing");
  const isDeputy = hasControls(session) && !you.host;
  const mayFill = openSeats(room).length > 0 && (hasControls(session) || awaitsReadiness(room));
  const isStalled = !hasControls(session) && !mayFill && session.clocks.isOver("lobby");
  return sentences([
    isDeputy && t("room.controls_passed"),
    mayFill && (canSpareASeat(room) ? t("room.fill_or_remove_seats") : t("room.fill_seats")),
    isStalled && t("room.stalled"),
  ]);
}

/**
 * The host, and whoever came by a rematch or a seat link, has not added to these dice by joining.
 * The host does it now and not at the start: someone who can read the secret should not contribute last.
 * @param {Session} session
 */
async function addToDice(session) {
  if (!takesPart(session.view.you) || savedGame(session.id).contributions.length) return;
  try {
    await contribute(session.view, ({ contribution }) => session.call("contribute", { contribution }));
  } catch (error) {
    // A game that starts just as someone comes in is no error of theirs.
    if (!hasCode(error, "conflict")) throw error;
  }
}

/** @param {Session} session */
async function leave(session) {
  const action = t("room.leave.action");
  if (!(await confirmed({ title: action, warning: t("room.leave.warning"), action }))) return;
  for (const color of session.view.you.colors) await session.call("seat", { color, action: "open" });
  session.signal.addEventListener("abort", () => forgetGame(session.id));
  location.hash = "#/";
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {(isOnlyReady: boolean) => Promise<unknown>} start
 * @param {AbortSignal} signal aborted when the game starts
 */
export function showLobby(root, session, catalog, start, signal) {
  const title = h("h1");
  const state = h("p", { class: "muted", role: "status" });
  const startButton = button(t("room.start"), () => start(false), { icon: "play", kind: "primary large" });
  const readyButton = button(t("room.get_ready"), () => start(true), {
    icon: "check",
    kind: "primary large",
  });
  const help = h("small");
  const { you, room } = session.view;
  const players = card(
    t("room.who_is_here"),
    seatList(session, catalog, signal),
    readyButton,
    startButton,
    help,
  );
  const form = joinForm(session, catalog, signal);
  // The join form comes first for a newcomer. A seated player seldom adds a second one.
  if (takesPart(you)) players.append(form);
  else players.prepend(form);
  const late = h("p");
  const wayBack = h("div", { class: "stack way-back" }, late, backInButton(session));
  const leaving = button(t("room.leave.action"), () => leave(session), { kind: "quiet danger" });
  form.after(wayBack);
  const move = button(t("room.moving.title"), () => showTransfer(session), { kind: "quiet" });
  const remove = button(t("common.delete_game.action"), () => deleteGame(session.id), {
    kind: "quiet danger",
  });
  const invite = card(isDrawn(room) ? t("room.invite_to_watch") : t("room.invite"), invitation(session.id));
  const page = h(
    "div",
    { class: "page lobby" },
    h("div", { class: "lobby-head" }, room.club && h("p", {}, h("bdi", {}, room.club.name)), title, state),
    you.host && !awaitsReadiness(room) ? [invite, players] : [players, invite],
    rulesCard(session, catalog, signal),
    h("div", { class: "row lobby-foot" }, move, leaving, remove),
  );
  fill(root, topBar(clubLink(session, signal)), page);

  session.watch(() => {
    const { room, you } = session.view;
    const watching = !takesPart(you) && t("room.watching");
    const message = session.connected
      ? sentences([lossSentence(you), progress(session), watching])
      : t("table.reconnecting");
    title.textContent = greeting(session.view);
    if (state.textContent !== message) state.textContent = message;
    readyButton.hidden = !isUnready(session.view);
    startButton.hidden = !mayStart(session);
    startButton.disabled = openSeats(room).length > 0;
    help.textContent = advice(session);
    move.hidden = !takesPart(you);
    remove.hidden = !mayDelete(session.view);
    leaving.hidden = you.host || !you.colors.length || isDrawn(room);
    wayBack.hidden = !mayAskBackIn(session.view);
    late.textContent = freeSeats(session.view).length ? t("room.back.offer") : t("room.back.late");
  }, signal);
  announceLostSeats(session, signal);
  guarded(addToDice)(session);
}
