// A club's routes. All of its screens share one feed.

import { getCatalog, hasCode } from "../api.js";
import { closeDialogs, fill, h, loadStyles } from "../dom.js";
import { topBar } from "../ui/top-bar.js";
import { t, withWording } from "../wording.js";
import { showNewClub } from "./creating.js";
import { ClubFeed, getClub } from "./feed.js";
import { showFront } from "./front.js";
import { join } from "./joining.js";
import { isCode, savedClub } from "./saved.js";
import { openLink, recognise } from "./links.js";
import { card, forgetButton, linkButton } from "./parts.js";

/** @typedef {(root: HTMLElement, feed: ClubFeed, catalog: Catalog, detail?: string) => void | Promise<void>} ClubScreen */

const STYLES = ["room/room", "club/club", "club/forms", "club/lists", "club/games", "club/evening/evening"];

/** @type {Record<string, () => Promise<{show: ClubScreen}>>} */
const SCREENS = {
  member: () => import("./member.js"),
  manage: () => import("./manage.js"),
  play: () => withWording(import("./game-setup.js"), "home"),
  plan: () => withWording(import("./evening/setup.js"), "home"),
  evening: () => import("./evening/screen.js"),
  projector: () => import("./evening/projector.js"),
};

/**
 * The token is kept unless its holder drops it: this address may only be serving another database for a while.
 * @param {HTMLElement} root
 * @param {string} id
 */
function showGone(root, id) {
  const actions = h(
    "div",
    { class: "row" },
    linkButton("#/", t("common.new_game"), null, "primary"),
    savedClub(id).token && forgetButton(id),
  );
  const notice = card("", h("h1", {}, t("common.cannot_open")), h("p", {}, t("club.gone")), actions);
  closeDialogs();
  fill(root, topBar(), h("div", { class: "page narrow" }, notice));
}

/**
 * @param {HTMLElement} root
 * @param {string[]} parts the club's id, then a screen and its detail, or else a link's token
 * @param {AbortSignal} signal
 */
export async function showClub(root, [id, part, detail], signal) {
  const [catalog] = await Promise.all([getCatalog(), ...STYLES.map(loadStyles)]);
  if (!id) return showNewClub(root, catalog, signal);
  if (!isCode(id)) return showGone(root, id);
  let view;
  try {
    const { joining, token } = savedClub(id);
    // After a refusal, the page asks again.
    if (joining) await join(id, joining.name, token).catch(() => {});
    view = await recognise(await getClub(id, savedClub(id).token));
  } catch (error) {
    if (signal.aborted || !hasCode(error, "not_found")) throw error;
    return showGone(root, id);
  }
  const isScreen = Object.hasOwn(SCREENS, part);
  if (part && !isScreen && !signal.aborted) {
    view = await openLink(view, part);
    if (!signal.aborted) history.replaceState(null, "", `#/club/${id}`);
  }
  const show = isScreen ? (await SCREENS[part]()).show : showFront;
  if (signal.aborted) return;

  const visit = new AbortController();
  signal.addEventListener("abort", () => visit.abort());
  const feed = new ClubFeed(view, visit.signal);
  feed.addEventListener("gone", () => {
    visit.abort();
    showGone(root, id);
  });
  feed.watch(() => (document.title = `${feed.view.name} · ${t("common.product")}`));
  await show(root, feed, catalog, detail);
}
