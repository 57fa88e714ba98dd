// Starting a game for a club's members. The last table is remembered, so that repeating it takes one press.

import { request } from "../api.js";
import { pawnSprite } from "../board/sprites.js";
import { h, loadStyles, refill } from "../dom.js";
import { boardAndPreset } from "../home/board-choice.js";
import { botSeat, colorsAt, loadDraft, reseat, rulesOf, seated } from "../home/draft.js";
import { houseRulesButton } from "../home/rules-choice.js";
import { problemOf } from "../home/setup.js";
import { botName, colorInSentence } from "../players.js";
import { saveGame } from "../saved.js";
import { recall, remember } from "../storage.js";
import { button, segmented, select, toggle } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { t } from "../wording.js";
import { belongs, byName, memberOf } from "./feed.js";
import { showUnderClub, unless } from "./parts.js";

/** @import { ClubFeed } from "./feed.js" */
/**
 * Its `names` are members' ids, so that they go with their seats. A person with none is a guest.
 * @typedef {import("../home/draft.js").Draft & {byLink: boolean}} ClubDraft
 */

const USUAL_SEATS = 4;
const GUEST = "human";

/** The members for whom the viewer may start a game. @param {ClubView} club */
const seatable = ({ standings, you }) =>
  standings.filter(({ member }) => you.may_seat_others || member === you.member);

/** Why the viewer cannot choose other members, if so. @param {ClubYou} you */
const restrictionOn = ({ may_seat_others, is_admitted }) =>
  !may_seat_others && (is_admitted ? t("club.play.only_own") : t("club.admit.meanwhile"));

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @returns {ClubDraft}
 */
function loadClubDraft({ id, view, me }, catalog) {
  const stored = recall(`club-game.${id}`);
  const draft = { ...loadDraft(catalog, `club-game.${id}`), byLink: stored?.byLink === true };
  if (stored) return draft;
  const members = [...new Set([me ?? [], seatable(view)].flat())].slice(0, USUAL_SEATS);
  if (members.length > 1) reseat(draft, "together", members.length);
  seated(draft).forEach((color, index) => (draft.names[color] = members[index]?.member ?? ""));
  return draft;
}

/**
 * Each seat as the server is to have it. By link, whoever has no device still plays at this one.
 * @param {ClubDraft} draft
 * @param {ClubView} club
 */
const seatsOf = (draft, club) =>
  seated(draft).map((color) => {
    const isPerson = draft.seats[color] === "human";
    const member = isPerson ? seatable(club).find((each) => each.member === draft.names[color]) : undefined;
    const isHere = !draft.byLink || (member && (!member.has_device || member.member === club.you.member));
    return { color, member, kind: isPerson && !isHere ? "open" : draft.seats[color] };
  });

/**
 * A member who sat elsewhere changes places with whoever had the seat.
 * @param {ClubDraft} draft
 * @param {Color} color
 * @param {string} choice a member's id, or a kind of seat
 * @param {ClubView} club
 */
function choose(draft, color, choice, club) {
  const member = memberOf(club, choice);
  const from = member && seatsOf(draft, club).find((seat) => seat.member === member)?.color;
  if (from) [draft.seats[from], draft.names[from]] = [draft.seats[color], draft.names[color] ?? ""];
  [draft.seats[color], draft.names[color]] = member ? ["human", choice] : [choice, ""];
}

/**
 * @param {ClubDraft} draft
 * @param {ClubView} club
 * @param {Catalog} catalog
 * @param {import("../home/rules-choice.js").Change} change
 */
function seatRows(draft, club, catalog, change) {
  const members = byName(seatable(club));
  const options = /** @type {[string, string][]} */ ([
    ...members.map(({ member, name }) => [member, name]),
    [GUEST, t("club.play.guest")],
    ...catalog.bots.map((bot) => [botSeat(bot), botName(bot)]),
    ["none", t("home.kinds.none")],
  ]);
  const seats = seatsOf(draft, club);
  const rows = colorsAt(draft).map((color) => {
    const seat = seats.find((each) => each.color === color);
    const onChoice = (/** @type {string} */ choice) => change(() => choose(draft, color, choice, club));
    const props = { "aria-label": t("home.who_plays", { color: colorInSentence(color) }), "data-key": color };
    const where = seat?.kind === "open" ? t("home.kinds.open") : t("home.kinds.human");
    return h(
      "li",
      { class: seat ? "seat" : "seat empty", "data-color": color },
      pawnSprite(color),
      select(options, seat?.member?.member ?? draft.seats[color], onChoice, props),
      draft.byLink && draft.seats[color] === "human" && h("small", {}, where),
    );
  });
  return h("ul", { class: "seats plain-list" }, rows);
}

/**
 * @param {ClubFeed} feed
 * @param {ClubDraft} draft
 * @param {Catalog} catalog
 */
async function create(feed, draft, catalog) {
  const seats = seatsOf(draft, feed.view);
  const json = {
    club: feed.id,
    rules: rulesOf(draft, catalog),
    seats: Object.fromEntries(seats.map(({ color, kind }) => [color, kind])),
    members: Object.fromEntries(
      seats.flatMap(({ color, member }) => (member ? [[color, member.member]] : [])),
    ),
    own_dice: draft.ownDice && !draft.byLink,
    start: false,
  };
  remember(`club-game.${feed.id}`, draft);
  const created = await feed.withKey((createKey) => request("games", { json, token: feed.token, createKey }));
  if (!created) return;
  saveGame(created.id, { token: created.token, hash: created.dice_hash });
  if (!feed.signal.aborted) location.replace(`#/game/${created.id}`);
}

/** @type {import("./screen.js").ClubScreen} */
export async function show(root, feed, catalog) {
  await Promise.all([loadStyles("home/home"), loadStyles("home/forms")]);
  const draft = loadClubDraft(feed, catalog);
  const form = h("div", { class: "card stack setup" });
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const label = h("span");
  const play = button("", () => (problem.textContent ? problem.focus() : create(feed, draft, catalog)), {
    kind: "primary large play",
  });
  play.replaceChildren(icon("play"), label);

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    remember(`club-game.${feed.id}`, draft);
    render();
  }

  function render() {
    const seats = seatsOf(draft, feed.view);
    const hasMember = seats.some(({ member }) => member);
    problem.textContent = problemOf(draft, catalog) || (hasMember ? "" : t("club.play.no_member"));
    label.textContent = seats.some(({ kind }) => kind === "open") ? t("home.open_room") : t("home.play");
    /** @type {[string, import("../dom.js").Child[]][]} */
    const modes = [
      ["together", [icon("screen"), t("home.modes.together")]],
      ["online", [icon("people"), t("home.modes.online")]],
    ];
    const onMode = (/** @type {string} */ mode) => change(() => (draft.byLink = mode === "online"));
    const ownDice = {
      label: t("home.own_dice.label"),
      help: feed.view.counts_marked ? t("club.play.own_dice_counts") : t("club.play.own_dice_does_not_count"),
    };
    const restriction = restrictionOn(feed.view.you);
    refill(
      form,
      segmented(t("home.mode"), modes, draft.byLink ? "online" : "together", onMode, "bare modes"),
      seatRows(draft, feed.view, catalog, change),
      restriction && h("small", {}, restriction),
      problem,
      boardAndPreset(draft, catalog, change),
      !draft.byLink && toggle(ownDice, draft.ownDice, (on) => change(() => (draft.ownDice = on))),
      h("div", { class: "row halves" }, houseRulesButton(draft, catalog, change)),
      play,
    );
  }

  // Not on every change to the club, which would shut a list that is open.
  let shown = "";
  feed.watch(() => {
    const { standings, counts_marked, you } = feed.view;
    const members = standings.map(({ member, name, has_device }) => [member, name, has_device]).sort();
    const state = JSON.stringify([members, counts_marked, you.member, restrictionOn(you)]);
    if (state !== shown) render();
    shown = state;
  });
  const objection = (/** @type {ClubView} */ { you }) => !belongs(you) && t("club.play.only_members");
  showUnderClub(root, feed, "", h("h1", {}, t("club.play.title")), unless(feed, objection, form));
}
