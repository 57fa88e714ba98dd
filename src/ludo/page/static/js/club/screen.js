// A club's routes. All of its screens share one feed.

import { checkMayCreate, getCatalog, hasCode } from "../api.js";
import { closeDialogs, fill, h, loadStyles } from "../dom.js";
import { explain } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { getClub, getProjection, isLinkReplaced, knownLoss } from "./access.js";
import { showNewClub } from "./creating.js";
import { ClubFeed } from "./feed.js";
import { showDoor, showFront } from "./front.js";
import { retryJoin } from "./joining.js";
import { isCode, savedClub } from "./saved.js";
import { keepInvitation, openLink, recognise, retryClaim } from "./links.js";
import { card, forgetButton, linkButton } from "./parts.js";
import { lossSentence } from "./words.js";

/** @typedef {(root: HTMLElement, feed: ClubFeed, catalog: Catalog, detail?: string) => void | Promise<void>} ClubScreen */

const PROJECTORS_LINK = "wall";
const STYLES = ["room/room", "club/club", "club/forms", "club/lists", "club/games", "club/evening/evening"];

/** @type {Record<string, () => Promise<{show: ClubScreen}>>} */
const SCREENS = {
  member: () => import("./member.js"),
  manage: () => import("./manage.js"),
  play: () => checkMayCreate().then(() => withWording(import("./game-setup.js"), "home")),
  plan: () => checkMayCreate().then(() => withWording(import("./evening/setup.js"), "home")),
  evening: () => import("./evening/screen.js"),
  print: () => import("./evening/printout.js"),
  season: () => import("./seasons.js"),
  projector: () => import("./evening/projector.js"),
};

/**
 * The token is kept unless its holder drops it: this address may only be serving another database for a while.
 * @param {HTMLElement} root
 * @param {string} id
 * @param {unknown} [error]
 */
function showGone(root, id, error, isProjector = false) {
  const actions = h(
    "div",
    { class: "row" },
    linkButton("#/", t("common.new_game"), null, "primary"),
    !isProjector && savedClub(id).token && forgetButton(id),
  );
  const refused = isProjector ? [explain(error)] : [lossSentence(knownLoss(id)), t("club.replace.explained")];
  const reasons = isLinkReplaced(error) ? refused : [t("club.gone")];
  const lines = reasons.map((reason) => reason && h("p", {}, reason));
  const notice = card("club-gone", h("h1", {}, t("common.cannot_open")), lines, actions);
  closeDialogs();
  fill(root, topBar(), h("div", { class: "page narrow" }, notice));
}

/**
 * Act on what the address carries, and read the club.
 * @param {string[]} parts
 * @param {AbortSignal} signal
 */
async function arrive([id, part, detail], signal) {
  await retryJoin(id);
  const claimed = await retryClaim(id);
  if (part === "projector" && detail) await keepInvitation(id, detail);
  if (part && !Object.hasOwn(SCREENS, part)) {
    if (part !== claimed) await openLink(id, part, signal);
    if (!signal.aborted) history.replaceState(null, "", `#/club/${id}`);
  }
  const view = await getClub(id);
  const games = [...view.in_play, ...view.past.games].flatMap((game) => game.id ?? []);
  return (await recognise(id, games)) ? getClub(id) : view;
}

/**
 * @param {HTMLElement} root
 * @param {string[]} parts the club's id, then a screen and its detail, or else what a link carries
 * @param {AbortSignal} signal
 */
export async function showClub(root, [id, part, detail], signal) {
  const [catalog] = await Promise.all([getCatalog(), ...STYLES.map(loadStyles)]);
  if (!id) return showNewClub(root, catalog, signal);
  if (!isCode(id)) return showGone(root, id);
  const code = part !== PROJECTORS_LINK ? undefined : isCode(detail) ? detail : "none";
  let view;
  try {
    view = await (code ? getProjection(id, code) : arrive([id, part, detail], signal));
  } catch (error) {
    if (signal.aborted || !(hasCode(error, "not_found") || isLinkReplaced(error))) throw error;
    return showGone(root, id, error, Boolean(code));
  }
  const [name, { may_see }] = [code ? "projector" : part, view.you];
  const show = !may_see ? showDoor : Object.hasOwn(SCREENS, name) ? (await SCREENS[name]()).show : showFront;
  if (signal.aborted) return;

  const visit = new AbortController();
  signal.addEventListener("abort", () => visit.abort());
  const feed = new ClubFeed(view, visit.signal, code);
  feed.addEventListener("gone", (event) => {
    visit.abort();
    showGone(root, id, /** @type {CustomEvent} */ (event).detail, Boolean(code));
  });
  // On being admitted to a private club, or shut out of one, the address is read afresh.
  feed.watch(() => feed.view.you.may_see !== may_see && dispatchEvent(new Event("hashchange")));
  feed.watch(() => (document.title = `${feed.view.name} · ${t("common.product")}`));
  await show(root, feed, catalog, detail);
}
