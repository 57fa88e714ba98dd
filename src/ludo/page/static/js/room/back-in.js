// "Let me back in": a new browser asks to be a player who is away, and another player answers.

import { BRIEF_MS, request } from "../api.js";
import { pawnSprite } from "../board/sprites.js";
import { h, refill } from "../dom.js";
import { colorsOf, seatNames, takesPart } from "../players.js";
import { adoptToken, randomHex, savedGame, saveGame } from "../saved.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { guarded, toast } from "../ui/notices.js";
import { t } from "../wording.js";
import { organiserAnswers } from "./rights.js";
import { wayByClub } from "./transfer.js";

/** @import { Session } from "../game/session.js" */
/** @import { Prompt } from "./prompts.js" */

/**
 * Everyone who has or had a seat, but for a club's members.
 * @param {View} view
 * @returns {{person: string, name: string, color?: Color}[]}
 */
function returners({ room, you }) {
  const names = seatNames(room.seats);
  const seated = colorsOf(room.seats).flatMap((color) => {
    const person = room.seats[color]?.person;
    return person && !you.members_seats.includes(color) ? [{ person, name: names[color], color }] : [];
  });
  const benched = room.benched.map(({ person, name }) => ({ person, name: name ?? t("room.back.unnamed") }));
  return [...seated, ...benched];
}

/** @type {(view: View, person: string) => string} */
const nameOf = (view, person) =>
  returners(view).find((each) => each.person === person)?.name ?? t("room.back.unnamed");

/** Someone who lost their seat, or their place in the club, has nobody to come back as. @param {View} view */
export function mayAskBackIn(view) {
  const { room, you } = view;
  const isKnown = takesPart(you) || ["reopened", "removed", "left_club"].includes(you.loss ?? "");
  return room.is_room && !isKnown && !you.asking && returners(view).length + you.members_seats.length > 0;
}

/**
 * @param {Session} session
 * @param {string} person
 */
async function ask(session, person) {
  const { id, token } = session;
  const key = savedGame(id).askKey || randomHex();
  saveGame(id, { askKey: key });
  const asked = { json: { person }, token, key, timeout: BRIEF_MS };
  adoptToken(id, (await request(`internal/games/${id}/ask`, asked)).token);
  await session.identify();
  saveGame(id, { askKey: "", isAsking: true });
}

/** @param {Session} session */
async function stopAsking(session) {
  saveGame(session.id, { isAsking: false });
  if (session.view.you.asking) await session.call("ask", { person: null });
  await session.identify();
}

/** @param {Session} session */
export function showBackIn(session) {
  const { dialog, body, signal } = openDialog(t("room.back.title"), "back-in");
  // One guard for all the names, so that two taps make one request.
  const pick = guarded(async (/** @type {string} */ person) => {
    await ask(session, person);
    dialog.close();
  });
  let shown = "";
  session.watch(() => {
    const { view } = session;
    const everyone = returners(view);
    const away = everyone.filter(({ color }) => !color || !session.isHere(color));
    const help = organiserAnswers(view) ? t("room.back.pick_in_club") : t("room.back.pick");
    const state = JSON.stringify([away, view.you.members_seats, help]);
    if (state === shown) return;
    shown = state;
    const choices = away.map(({ person, name, color }) => {
      const props = { class: "button", "data-key": person, "data-color": color, onclick: () => pick(person) };
      return h("button", props, color && pawnSprite(color), h("bdi", {}, name));
    });
    refill(
      body,
      everyone.length > 0 && h("p", {}, away.length ? help : t("room.back.all_here")),
      choices,
      view.you.members_seats.length > 0 && wayByClub(view.room),
    );
  }, signal);
}

/** @param {Session} session */
export const backInButton = (session) => button(t("room.back.title"), () => showBackIn(session));

/**
 * What has come of this browser's own request.
 * @param {Session} session
 * @returns {Prompt | null}
 */
export function ownRequestPrompt(session) {
  const { asking } = session.view.you;
  const stop = () => stopAsking(session);
  if (asking && !asking.is_declined) {
    const name = nameOf(session.view, asking.person);
    const words = organiserAnswers(session.view)
      ? t("room.back.waiting_in_club", { name })
      : t("room.back.waiting", { name });
    return { words, code: asking.code, answers: [{ label: t("common.cancel"), run: stop }] };
  }
  // The server says nothing of a request that has lapsed.
  if (!asking && !(savedGame(session.id).isAsking && mayAskBackIn(session.view))) return null;
  const again = () => stop().then(() => showBackIn(session));
  const answers = [
    { label: t("common.try_again"), run: again },
    { label: t("room.opening.watch"), run: stop },
  ];
  return { words: asking ? t("room.back.declined") : t("room.back.lapsed"), answers };
}

/** @param {Session} session */
export function announceReturn(session) {
  session.watch(() => {
    const { view, id } = session;
    if (view.you.asking || mayAskBackIn(view) || !savedGame(id).isAsking) return;
    saveGame(id, { isAsking: false });
    toast(t("room.back.done"));
  });
}

/**
 * The oldest request that this browser may answer.
 * @param {Session} session
 * @returns {Prompt | null}
 */
export function requestPrompt(session) {
  const { view } = session;
  if (!view.you.requests.length) return null;
  const { id, person, code } = view.you.requests[0];
  const [name, color] = [nameOf(view, person), returners(view).find((each) => each.person === person)?.color];
  const answer = (/** @type {boolean} */ approves) => () => session.call("answer", { request: id, approves });
  const decline = { label: t("room.back.decline"), run: answer(false) };
  if (color && session.isHere(color))
    return { words: t("room.back.request_for_present", { name }), code, answers: [decline] };
  const approve = { label: t("room.back.approve"), run: answer(true), kind: "primary" };
  return { words: t("room.back.request", { name }), code, answers: [approve, decline] };
}
