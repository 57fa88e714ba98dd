// A game's address: the lobby while a room waits, and then the table.

import { BRIEF_MS, getCatalog, hasCode, request } from "../api.js";
import { loadPlan } from "../board/plan.js";
import { closeDialogs, loadStyles } from "../dom.js";
import { contribute, savedGame, saveGame } from "../saved.js";
import { onOtherTab } from "../storage.js";
import { explain, guarded, toast } from "../ui/notices.js";
import { t, withWording } from "../wording.js";
import { fetchView, firstView } from "./access.js";
import { Session } from "./session.js";
import { showTable } from "./table.js";

const STYLES = ["game/table", "game/turn", "game/players"];

/**
 * Start a waiting game, or get ready for a rematch, with this browser's randomness unless it has added some.
 * @param {Session} session
 */
async function start({ view, id, token }, isOnlyReady = false) {
  const route = isOnlyReady ? `internal/games/${id}/ready` : `games/${id}/start`;
  const send = (/** @type {{contribution?: string}} */ { contribution }) =>
    request(route, { json: { contribution }, token, timeout: BRIEF_MS });
  try {
    await (savedGame(id).contributions.length ? send({}) : contribute(view, send));
  } catch (error) {
    // Someone else may have started it, or only the answer was lost.
    if ((await fetchView(id)).room.status === "waiting") throw error;
  }
}

/** A refused link still opens the game. One that got no response is retried. @param {unknown} error */
function reportIfRefused(error) {
  if (!hasCode(error, "conflict", "forbidden")) throw error;
  toast(explain(error));
}

const clubAtTable = () => withWording(import("../club/at-table.js"), "club", "evening", "room");

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function arrive(id, signal) {
  const view = await firstView(id);
  return view.room.club ? (await clubAtTable()).seatMember(view, view.room.club, signal) : view;
}

/** From the start, or from when another player keeps these games as a club. @param {Session} session */
function followAnyClub(session) {
  let isFollowed = false;
  session.watch(
    guarded(async () => {
      const { club } = session.view.room;
      if (!club || isFollowed) return;
      isFollowed = true;
      await (await clubAtTable()).followClub(session, club);
    }),
  );
}

/**
 * @param {HTMLElement} root
 * @param {string} rawId
 * @param {string | undefined} linkToken
 * @param {AbortSignal} signal
 */
export async function showGame(root, rawId, linkToken, signal) {
  const id = encodeURIComponent(rawId);
  if (savedGame(id).joining) {
    const { takeSeat } = await import("../room/joining.js");
    await guarded(takeSeat)(await fetchView(id));
  }
  if (linkToken) {
    const { openLink } = await withWording(import("../room/opening-link.js"), "room");
    const unlinked = await firstView(id);
    if (!signal.aborted) await openLink(unlinked, linkToken).catch(reportIfRefused);
    if (!signal.aborted) history.replaceState(null, "", `#/game/${id}`);
  }
  const [view, catalog] = await Promise.all([arrive(id, signal), getCatalog(), ...STYLES.map(loadStyles)]);
  const waiting = view.room.status === "waiting" && !view.room.ended;
  const saved = savedGame(id);
  if (waiting || saved.token) saveGame(id, { hash: saved.hash ?? (waiting ? view.room.dice.hash : null) });
  const lobby =
    waiting && view.room.is_room ? await withWording(import("../room/lobby.js"), "room", "switch") : null;
  // Six arms become four when the lobby loses its last orange or purple seat.
  const [plan, fourArmed] = await Promise.all([
    loadPlan(view.room.board_name),
    lobby && loadPlan(view.room.switches.board),
    lobby && loadStyles("room/room"),
  ]);
  if (signal.aborted) return;

  const session = new Session(view, signal);
  // The token is kept: this address may only be serving another database for a while.
  session.addEventListener("gone", () => {
    closeDialogs();
    location.replace("#/");
    toast(t("table.deleted"));
  });
  followOtherTabs(session);
  followAnyClub(session);
  if (!lobby) {
    showTable(root, session, catalog, plan);
    if (waiting && (view.you.host || (view.room.is_rematch && view.you.colors.length))) await start(session);
    return;
  }

  const inLobby = new AbortController();
  const sitDown = () => {
    if (inLobby.signal.aborted) return;
    inLobby.abort();
    closeDialogs();
    const hasShrunk = fourArmed && session.view.room.board_name !== view.room.board_name;
    showTable(root, session, catalog, hasShrunk ? fourArmed : plan);
  };
  session.present = async (event) => {
    if (event.type !== "started") return;
    sitDown();
    await session.present(event);
  };
  // A page that slept through the start never sees its event.
  session.watch(() => (session.view.room.status !== "waiting" || session.view.room.ended) && sitDown());
  lobby.showLobby(root, session, catalog, (isOnlyReady) => start(session, isOnlyReady), inLobby.signal);
}

/**
 * A seat taken in another tab of this browser is this tab's too.
 * @param {Session} session
 */
function followOtherTabs(session) {
  let known = session.token;
  const identify = guarded(() => session.identify());
  onOtherTab(() => {
    if (session.token === known) return;
    known = session.token;
    identify();
  }, session.signal);
}
