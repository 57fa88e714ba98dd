// A room before its game starts: who is here, the rules, the invitation.

import { text as common } from "../../text/en/common.js";
import { text as game } from "../../text/en/game.js";
import { text } from "../../text/en/room.js";
import { switches, valueLabel } from "../../text/en/switches.js";
import { fill, h } from "../dom.js";
import { showRules } from "../game/tools.js";
import { deleteGame } from "../home/delete-game.js";
import { contribute, savedGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { invitation } from "./invitation.js";
import { joinForm, openSeats } from "./join-form.js";
import { roomOptions } from "./options.js";
import { seatList } from "./seat-list.js";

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
    ([name, value]) => value !== catalog.presets.classic[name],
  );
  const chips = unusual.map(([name, value]) =>
    h("li", {}, text.houseRule(switches[name].label, valueLabel(name, value))),
  );
  return card(
    common.rulesName(room.rules),
    chips.length > 0 && h("ul", { class: "chips plain-list row" }, chips),
    button(text.readRules, () => showRules(session), { icon: "book" }),
    roomOptions(session, signal),
    h("small", {}, text.diceHash, " ", h("code", {}, savedGame(session.id).hash)),
  );
}

/** @param {View} view */
function greeting({ room, you }) {
  if (room.is_rematch) return text.rematch;
  if (you.host) return text.hosting;
  if (you.colors.length) return text.seated;
  return openSeats(room).length ? text.invited : text.full;
}

/**
 * @param {HTMLElement} root
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {() => Promise<unknown>} start
 * @param {AbortSignal} signal aborted when the game starts
 */
export function showLobby(root, session, catalog, start, signal) {
  const title = h("h1");
  const state = h("p", { class: "muted", role: "status" });
  const startButton = button(text.start, start, { icon: "play", kind: "primary large" });
  const advice = h("small", {}, text.fillSeats);
  const { you } = session.view;
  const players = card(text.whoIsHere, seatList(session, catalog, signal), startButton, advice);
  const form = joinForm(session, catalog, signal);
  // A newcomer's first job is to join; for the host, a second player here is an afterthought.
  if (you.host) players.append(form);
  else players.prepend(form);
  const remove =
    you.host && button(common.deleteGame.action, () => deleteGame(session.id), { kind: "quiet danger" });
  const invite = card(text.invite, invitation(session.id));
  const cards = you.host && !session.view.room.is_rematch ? [invite, players] : [players, invite];
  const page = h(
    "div",
    { class: "page lobby" },
    h("div", { class: "lobby-head" }, title, state),
    cards,
    rulesCard(session, catalog, signal),
    remove,
  );
  fill(root, topBar(), page);

  session.watch(() => {
    const { room, you } = session.view;
    const open = openSeats(room).length;
    // A rematch need not wait for a host who has left.
    const mayStart = you.host || (room.is_rematch && you.colors.length > 0);
    const progress = open ? text.waitingFor(open) : mayStart ? text.ready : text.waitingForHost;
    const watching = you.host || you.colors.length ? "" : ` ${text.watching}`;
    const message = session.connected ? progress + watching : game.reconnecting;
    title.textContent = greeting(session.view);
    if (state.textContent !== message) state.textContent = message;
    startButton.hidden = !mayStart;
    startButton.disabled = open > 0;
    advice.hidden = !you.host || !open;
  }, signal);

  // The host, and whoever came by a rematch or a seat link, has not added to these dice by joining.
  // The host does it now and not at the start: someone who can read the secret should not have the last word.
  if ((you.host || you.colors.length) && !savedGame(session.id).contributions.length) {
    guarded(() =>
      contribute(session.view, ({ contribution }) => session.call("contribute", { contribution })),
    )();
  }
}
