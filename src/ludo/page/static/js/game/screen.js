// A game's address: the lobby while a room waits, and then the table.

import { BRIEF_MS, getCatalog, request } from "../api.js";
import { loadPlan } from "../board/plan.js";
import { noteHash, noteRolls } from "../dice/notes.js";
import { closeDialogs, loadStyles } from "../dom.js";
import { contribute, savedGame } from "../saved.js";
import { onOtherTab } from "../storage.js";
import { guarded, toast } from "../ui/notices.js";
import { t, withWording } from "../wording.js";
import { currentId, currentView, fetchView, firstView } from "./access.js";
import { hasHands } from "./history.js";
import { Session } from "./session.js";
import { showTable } from "./table.js";

const STYLES = ["game/table", "game/turn"];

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

/** @type {(root: HTMLElement, session: Session) => Promise<unknown>} */
const addCompany = async (root, session) =>
  (await withWording(import("../room/company.js"), "room")).addCompany(root, session);

/** @type {(session: Session, hasNewDice: boolean) => Promise<unknown>} */
const tellOfRestore = async (session, hasNewDice) =>
  (await withWording(import("../dice/restored.js"), "dice")).tellOfRestore(session, hasNewDice);

const clubAtTable = () => withWording(import("../club/at-table.js"), "club", "evening", "room");

/** In place of a link's token, it keeps the address at that very game. */
const RESULTS = "results";
/** The last view of a game whose screen is being shown anew, as its server has gone back. @type {View | null} */
let rewound = null;
let isPageLoad = performance.getEntriesByType("navigation")[0]?.name === location.href;

/**
 * A room's address leads on to its latest game, but Back returns to the game that was shown.
 * @param {string} id
 * @param {string | undefined} suffix a link's token, or RESULTS
 * @param {AbortSignal} signal
 */
async function find(id, suffix, signal) {
  const isReturn = history.state?.game === id && !isPageLoad;
  isPageLoad = false;
  if (suffix === RESULTS) return firstView(id);
  if (!suffix) return isReturn ? firstView(id) : currentView(id);
  const { openLink } = await withWording(import("../room/opening-link.js"), "room");
  const unlinked = await firstView(await currentId(id));
  if (!signal.aborted) await openLink(unlinked, suffix, signal);
  return fetchView(unlinked.id);
}

/**
 * @param {string} id
 * @param {string | undefined} suffix
 * @param {AbortSignal} signal
 */
async function arrive(id, suffix, signal) {
  let view = await find(id, suffix, signal);
  if (signal.aborted) return view;
  if (suffix !== RESULTS) history.replaceState({ game: view.id }, "", `#/game/${view.id}`);
  if (savedGame(view.id).joining) {
    await guarded((await import("../room/joining.js")).takeSeat)(view);
    view = await fetchView(view.id);
  }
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
 * @param {string | undefined} suffix
 * @param {AbortSignal} signal
 */
export async function showGame(root, rawId, suffix, signal) {
  const arriving = arrive(encodeURIComponent(rawId), suffix, signal);
  const [view, catalog] = await Promise.all([arriving, getCatalog(), ...STYLES.map(loadStyles)]);
  const { id } = view;
  const waiting = view.room.status === "waiting" && !view.room.ended;
  const isNewlyRestored = noteHash(view);
  const before = rewound?.id === id ? rewound.room.dice : null;
  const hasNewDice = isNewlyRestored || (view.room.dice.restored_at ?? 0) > (before?.restored_at ?? 0);
  rewound = null;
  const lobby =
    waiting && view.room.is_room ? await withWording(import("../room/lobby.js"), "room", "switch") : null;
  // Six arms become four when the lobby loses its last orange or purple seat.
  const [plan, fourArmed, own] = await Promise.all([
    loadPlan(view.room.board_name),
    lobby && loadPlan(view.room.switches.board),
    view.room.own_dice ? import("./own-dice.js") : null,
    view.room.own_dice && loadStyles("game/own-dice"),
    hasHands(view.room) && loadStyles("game/hands"),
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
  // Even a game that was over may be in play again, or back in its lobby.
  session.addEventListener("rewound", () => {
    rewound = session.view;
    dispatchEvent(new Event("gameschange"));
  });
  session.watch(() => noteRolls(session.view));
  if (isNewlyRestored || before) guarded(tellOfRestore)(session, hasNewDice);
  followOtherTabs(session);
  followAnyClub(session);
  if (view.room.is_room || view.room.club) guarded(addCompany)(root, session);
  if (!lobby) {
    showTable(root, session, catalog, plan, own && new own.OwnDice(session));
    if (waiting && (view.you.host || (view.room.is_rematch && view.you.colors.length))) await start(session);
    return;
  }

  const inLobby = new AbortController();
  const sitDown = () => {
    if (inLobby.signal.aborted) return;
    inLobby.abort();
    // Whoever is typing a message would go on to press the game's keys.
    for (const sheet of document.querySelectorAll(/** @type {"dialog"} */ ("dialog:not(.talk)")))
      sheet.close();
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
