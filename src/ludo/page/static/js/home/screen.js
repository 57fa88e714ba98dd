// The first screen: choose a game, go on with a saved one, or open a record or a link.

import { getCatalog, isOnDevice, mayCreate } from "../api.js";
import { fill, h, loadStyles, svg } from "../dom.js";
import { languageButton } from "../language/button.js";
import { isClosed } from "../players.js";
import { isOnOffer, withdrawOffer } from "../practice/offer.js";
import { savedIds } from "../saved.js";
import { mayMove } from "../settings.js";
import { keys, recall } from "../storage.js";
import { button, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { guarded } from "../ui/notices.js";
import { topBar } from "../ui/top-bar.js";
import { locale, t, withWording } from "../wording.js";
import { createSetup } from "./setup.js";

/** As in home.css. A narrower window has no room for the large picture. */
const wide = matchMedia("(min-width: 860px)");

/**
 * A picture of whichever board is chosen. The screen does not wait for it.
 * @param {AbortSignal} signal
 */
function createBoardPreview(signal) {
  const node = h("div", { class: "showpiece", "aria-hidden": "true" });
  let [chosen, wanted] = ["", ""];

  /** @param {string} name */
  async function show(name) {
    chosen = name;
    if (name === wanted || !wide.matches) return;
    wanted = name;
    // A failure shows when the board is needed.
    const picture = await import("./sample-game.js").then(({ draw }) => draw(name)).catch(() => null);
    if (picture && name === wanted) fill(node, picture);
  }
  wide.addEventListener("change", () => show(chosen), { signal });
  return { node, show };
}

async function pasteLink() {
  const [{ askForLink }] = await Promise.all([
    withWording(import("../room/paste-link.js"), "room"),
    loadStyles("room/room"),
  ]);
  askForLink();
}

/** @param {import("../dom.js").Child} further */
function openers(further) {
  const open = guarded(async () => {
    const file = input.files?.[0];
    try {
      if (file) await (await import("./opened.js")).openRecord(file);
    } finally {
      input.value = "";
    }
  });
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", hidden: true, onchange: open });
  return h(
    "div",
    { class: "opener" },
    further,
    button(t("home.open_record"), () => input.click(), { icon: "file", kind: "quiet" }),
    !isOnDevice && mayCreate() && button(t("home.open_link"), pasteLink, { icon: "people", kind: "quiet" }),
    input,
  );
}

/** Links to this browser's clubs, listed with no request, and to creating one. */
function clubs() {
  const kept = keys().flatMap((key) => {
    const { token, name } = (key.startsWith("club.") && recall(key)) || {};
    return token && typeof name === "string" ? [{ name, href: `#/${key.replace(".", "/")}` }] : [];
  });
  const rows = kept
    .sort((a, b) => a.name.localeCompare(b.name, locale))
    .map(({ name, href }) => h("li", {}, h("a", { href }, icon("trophy"), h("bdi", {}, name))));
  const list = h("ul", { class: "plain-list" }, rows);
  return {
    own: rows.length > 0 && h("section", { class: "saved own-clubs" }, h("h2", {}, t("home.clubs")), list),
    another:
      mayCreate() && h("a", { class: "button quiet", href: "#/club" }, icon("trophy"), t("home.new_club")),
  };
}

const PIECE = "M4 8h4.5a2.6 2.6 0 1 1 3 0H16v4.5a2.6 2.6 0 1 1 0 3V20H4v-4.3a2.4 2.4 0 1 0 0-3.4z";
const puzzlePiece = () =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PIECE }));

/** On a phone, the top bar has the only room in sight that the games do not need. */
const puzzleShortcut = () =>
  h(
    "a",
    {
      class: "icon-button",
      href: "#/puzzles",
      "aria-label": t("home.daily_puzzle"),
      title: t("home.daily_puzzle"),
    },
    puzzlePiece(),
  );

const studyLinks = () =>
  h(
    "div",
    { class: "row halves" },
    h("a", { class: "button", href: "#/puzzles" }, puzzlePiece(), t("home.puzzles")),
    h("a", { class: "button", href: "#/analysis" }, icon("chart"), t("home.analysis")),
  );

function practiceOffer() {
  const decline = () => {
    withdrawOffer();
    node.remove();
    document.querySelector(/** @type {"input"} */ (".game :checked"))?.focus();
  };
  const node = h(
    "div",
    { class: "practice-offer" },
    h("a", { href: "#/practice" }, icon("bulb"), t("home.practice.offer")),
    iconButton("close", t("home.practice.decline"), decline),
  );
  return node;
}

/** On a phone, all else lies below the games. @param {HTMLElement} section */
function bringIntoView(section) {
  section.querySelector(/** @type {"a"} */ ("a, button:not([hidden])"))?.focus({ preventScroll: true });
  section.scrollIntoView({ behavior: mayMove() ? "smooth" : "auto", block: "center" });
}

/** @type {(label: string, section: HTMLElement, kind?: string) => HTMLElement} */
const jumpTo = (label, section, kind = "") =>
  button(label, () => bringIntoView(section), { kind: `jump ${kind}` });

/**
 * This browser's games and its record. They are filled in late, so the screen never waits for them.
 * @param {Catalog} catalog
 */
function ownGames(catalog) {
  const list = h("section", { class: "saved", "aria-label": t("home.saved"), hidden: true });
  const record = h("section", { class: "bot-record", hidden: true });
  const resume = h("a", { class: "button resume", hidden: true }, icon("play"), t("home.resume"));
  const jump = jumpTo(t("home.saved"), list);
  jump.hidden = !savedIds().length;

  /** @param {Summary[]} games */
  function onListed(games) {
    const latest = games.find(({ room }) => !isClosed(room));
    if (latest) resume.href = `#/game/${latest.id}`;
    resume.hidden = !latest;
    jump.hidden = !games.length;
  }
  const show = guarded(async () =>
    (await withWording(import("./saved-list.js"), "saved")).showSaved({ list, record }, catalog, onListed),
  );
  // A first visit has nothing to list, and so loads less.
  const hasPlayed = keys().some((key) => /^(game|outcome)\./.test(key));
  if (hasPlayed) show();
  return { list, record, resume, jump, hasPlayed };
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export async function showHome(root, signal) {
  const [catalog, site] = await Promise.all([
    getCatalog(),
    isOnDevice ? withWording(import("../device/home-notes.js"), "device") : null,
    loadStyles("home/home"),
  ]);
  const visiting = !mayCreate() && (await withWording(import("./visiting.js"), "visiting"));
  const showpiece = createBoardPreview(signal);
  if (visiting) showpiece.show("cross");
  const games = ownGames(catalog);
  const { own, another } = isOnDevice ? {} : clubs();
  const notes = site?.readiness(signal);
  const shortcuts = h(
    "div",
    { class: "shortcuts" },
    isOnOffer() && !games.hasPlayed && !own && practiceOffer(),
    games.resume,
    notes && !games.jump.hidden && jumpTo(t("home.at_risk"), notes, "at-risk"),
    games.jump,
    own && jumpTo(t("home.clubs"), own),
  );
  const foot = h("div", { class: "home-foot" }, openers(another), site?.elsewhere(signal));
  const more = iconButton("back", t("common.more_below"), () => bringIntoView(foot));
  const page = h(
    "div",
    { class: "page home-page" },
    h("div", { class: "lead" }, h("h1", {}, t("home.title")), shortcuts),
    visiting ? visiting.visitorsCard(pasteLink) : createSetup(catalog, more, showpiece.show),
    h(
      "div",
      { class: "welcome" },
      !visiting && h("p", { class: "pitch" }, site?.pitch() ?? t("home.pitch")),
      studyLinks(),
      notes,
      games.list,
      own,
      games.record,
      showpiece.node,
    ),
    foot,
  );
  const sign = notes && site?.readinessSign(() => bringIntoView(notes), signal);
  fill(root, topBar(sign, puzzleShortcut(), languageButton()), page);
  // Fetched while the player chooses, so that Play starts at once. A failure shows when it is needed.
  withWording(import("../game/screen.js"), "table", "move").catch(() => {});
}
