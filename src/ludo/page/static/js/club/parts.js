// The pieces from which a club's screens are built.

import { fill, h, loadStyles, refill } from "../dom.js";
import { button } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { saveFile } from "../ui/download.js";
import { icon } from "../ui/icons.js";
import { topBar } from "../ui/top-bar.js";
import { formatNumber, t } from "../wording.js";
import { forgetClub } from "./saved.js";

/** @import { Child } from "../dom.js" */
/** @import { ClubFeed } from "./feed.js" */
/** @typedef {Child | Child[]} Content */

/** What a club's sheets need, wherever they open. */
export const loadSheetStyles = () => Promise.all(["club/club", "club/forms"].map(loadStyles));

/**
 * Keep an element in step with the club. It is redrawn only if it would differ, so that a redraw swallows no
 * click. Its controls must therefore read the feed when they are pressed. With no content it hides.
 * @template {HTMLElement} E
 * @param {ClubFeed} feed
 * @param {E} node
 * @param {(club: ClubView) => Content} draw
 */
export function live(feed, node, draw, signal = feed.signal) {
  feed.watch(() => redraw(node, draw(feed.view)), signal);
  return node;
}

/** @type {WeakMap<HTMLElement, Node>} */
const drawn = new WeakMap();

/**
 * @param {HTMLElement} node
 * @param {Content} content
 */
export function redraw(node, content) {
  const fresh = h("div", {}, content);
  if (drawn.get(node)?.isEqualNode(fresh)) return;
  drawn.set(node, fresh.cloneNode(true));
  node.hidden = !fresh.hasChildNodes();
  refill(node, [...fresh.childNodes]);
}

/** @type {(kind?: string, ...content: Content[]) => HTMLElement} */
export const card = (kind = "", ...content) => h("section", { class: `card stack ${kind}` }, ...content);

/** A name on one line, which is cut short if it must be. @param {string} name */
export const nameTag = (name) => h("bdi", { class: "name" }, name);

/** @type {(label: string, kind?: string) => HTMLElement} */
export const tag = (label, kind = "") => h("span", { class: `tag ${kind}` }, label);

/** The digits that both screens show while someone asks to be let back in. @param {number} code */
export const checkCode = (code) => h("b", { class: "club-code" }, formatNumber(code));

/** The first three get a medal. @param {number | null} rank */
export const rankMark = (rank) =>
  h("span", { class: "rank", "data-rank": rank }, rank ? formatNumber(rank) : t("club.nothing"));

/**
 * @param {string} href
 * @param {string} label
 * @param {import("../ui/icons.js").IconName | null} picture
 */
export const linkButton = (href, label, picture, kind = "") =>
  h("a", { class: `button ${kind}`, href, "data-key": href }, picture && icon(picture), h("span", {}, label));

/**
 * @param {ClubFeed} feed
 * @param {string} label
 * @param {string} path under the club's own
 * @param {string} name of the file
 */
export const csvButton = (feed, label, path, name) =>
  // Decoding drops the byte order mark, without which Excel misreads names.
  button(label, async () => saveFile(`\uFEFF${await feed.get(path)}`, name), {
    icon: "download",
    kind: "quiet",
    "data-key": name,
  });

/** Takes a club that this browser no longer belongs to off its first screen. @param {string} id */
export const forgetButton = (id) =>
  button(t("club.forget"), () => {
    forgetClub(id);
    location.replace("#/");
  });

/**
 * @param {string} caption for screen readers
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
export const table = (caption, headings, rows) =>
  h(
    "table",
    { class: "club-table", "aria-label": caption },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        headings.map((heading) => h("th", { scope: "col" }, heading)),
      ),
    ),
    h("tbody", {}, rows),
  );

/**
 * A sheet that follows the club for as long as it is open.
 * @param {string} title
 */
export const openSheet = (title) => openDialog(title, "club-sheet");

/**
 * Ask about something that is safe to do.
 * @param {string} title
 * @param {string} question
 * @param {string} yes
 * @param {string} no
 * @returns {Promise<boolean>}
 */
export function agrees(title, question, yes, no) {
  const { dialog, body } = openSheet(title);
  body.append(
    h("p", {}, question),
    button(yes, () => dialog.close("yes"), { kind: "primary" }),
    button(no, () => dialog.close()),
  );
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Says so while what shows may be out of date. @param {ClubFeed} feed */
export const offlineNotice = (feed) =>
  h(
    "div",
    { class: "club-offline", role: "status" },
    live(feed, h("p"), () => !feed.connected && t("club.offline")),
  );

/**
 * Show one of the screens under a club's own, with the way back to it.
 * @param {HTMLElement} root
 * @param {ClubFeed} feed
 * @param {string} kind
 * @param {Content[]} content
 */
export function showUnderClub(root, feed, kind, ...content) {
  const back = live(feed, h("a", { class: "club-back", href: feed.address() }), ({ name }) => [
    icon("back"),
    nameTag(name),
  ]);
  fill(root, topBar(), h("div", { class: `page club ${kind}` }, offlineNotice(feed), back, ...content));
}

/**
 * Show a part only to those who may use it, and a sentence to anyone else. Rights can change while it shows.
 * @param {ClubFeed} feed
 * @param {(club: ClubView) => string | false} objection
 * @param {HTMLElement} part
 */
export function unless(feed, objection, part) {
  const notice = live(feed, card(), (club) => {
    const sentence = objection(club);
    part.hidden = Boolean(sentence);
    return sentence && [h("p", {}, sentence), linkButton(feed.address(), t("club.to_club"), null)];
  });
  return [notice, part];
}
