// Planning an evening: who plays, for how many rounds, and under which rules.

import { h, loadStyles, refill } from "../../dom.js";
import { boardAndPreset } from "../../home/board-choice.js";
import { loadDraft, rulesOf, switchesOf } from "../../home/draft.js";
import { houseRulesButton } from "../../home/rules-choice.js";
import { recallFields, remember } from "../../storage.js";
import { button, field, select, toggle } from "../../ui/controls.js";
import { formatNumber, t } from "../../wording.js";
import { admissionCard, requestsCard } from "../approvals.js";
import { listButton } from "../class-list.js";
import { byName } from "../feed.js";
import { checkRow } from "../forms.js";
import { showInvitation } from "../links.js";
import { showAdding } from "../member-actions.js";
import { card, live, nameTag, showUnderClub, unless } from "../parts.js";
import { projectorButton } from "../projecting.js";
import { scoringRules } from "./scores.js";
import { runningEvening } from "./state.js";

/** @import { ClubFeed } from "../feed.js" */
/**
 * It notes who is `absent`, so that whoever is admitted meanwhile is in.
 * @typedef {{absent: string[], rounds: number, tableSize: number, hasFinal: boolean, onBoards: boolean, seconds: number}} Schedule
 * @typedef {import("../../home/draft.js").Draft & Schedule} EveningDraft
 */

const TIMERS = [0, 15, 30, 60, 120];
const USUAL_SIZE = 4;

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @returns {EveningDraft}
 */
function loadPlan({ id, view }, catalog) {
  /** @type {Schedule} */
  const usual = {
    absent: [],
    rounds: 3,
    tableSize: USUAL_SIZE,
    hasFinal: false,
    onBoards: false,
    seconds: 0,
  };
  const schedule = recallFields(`club-evening.${id}`, usual, {
    absent: Array.isArray,
    rounds: (rounds) => upTo(view.limits.most_rounds).includes(rounds),
    seconds: (seconds) => TIMERS.includes(seconds),
  });
  return { ...loadDraft(catalog, `club-evening.${id}`), ...schedule };
}

/** @param {number} last */
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/**
 * The sizes of table that the rules allow, and the one in force.
 * @param {EveningDraft} draft
 * @param {Catalog} catalog
 */
function sizesOf(draft, catalog) {
  const most = catalog.boards[draft.board === "cross" ? "six_arms" : draft.board].colors.length;
  const inTeams = switchesOf(draft, catalog).teams === "true";
  const sizes = upTo(most).filter((size) => (inTeams ? size >= USUAL_SIZE && size % 2 === 0 : size > 1));
  return { sizes, size: sizes.includes(draft.tableSize) ? draft.tableSize : USUAL_SIZE };
}

/**
 * @param {EveningDraft} draft
 * @param {ClubView} club
 */
const entrantsOf = ({ absent }, { standings }) =>
  standings
    .filter(({ member, is_admitted }) => is_admitted && !absent.includes(member))
    .map(({ member }) => member);

/**
 * @param {ClubFeed} feed
 * @param {Catalog} catalog
 * @param {EveningDraft} draft
 * @param {import("../../home/rules-choice.js").Change} change
 */
function entrantsCard(feed, catalog, draft, change) {
  const setAbsent = (/** @type {string[]} */ absent) => change(() => (draft.absent = absent));
  return live(feed, card("entrants"), (club) => {
    const members = byName(club.standings.filter(({ is_admitted }) => is_admitted));
    const rows = members.map(({ member, name, has_device }) =>
      checkRow(
        [nameTag(name), !has_device && h("small", {}, t("club.no_device"))],
        !draft.absent.includes(member),
        (plays) =>
          setAbsent(plays ? draft.absent.filter((each) => each !== member) : [...draft.absent, member]),
        { "data-key": member },
      ),
    );
    const nobody = () => setAbsent(members.map(({ member }) => member));
    return [
      h("h2", {}, t("evening.plan.who")),
      h(
        "fieldset",
        { class: "checks" },
        h("legend", {}, t("evening.plan.entrants", { count: entrantsOf(draft, club).length })),
        rows,
      ),
      h(
        "div",
        { class: "row halves" },
        button(t("evening.plan.everyone"), () => setAbsent([]), { "data-key": "everyone" }),
        button(t("evening.plan.nobody"), nobody, { "data-key": "nobody" }),
      ),
      button(t("club.invite.title"), () => showInvitation(feed), { icon: "people", "data-key": "invite" }),
      button(t("club.add.title"), () => showAdding(feed, catalog), { "data-key": "add" }),
      listButton(feed, catalog),
      projectorButton(feed, "quiet"),
    ];
  });
}

/**
 * @param {EveningDraft} draft
 * @param {Catalog} catalog
 * @param {ClubLimits} limits
 * @param {import("../../home/rules-choice.js").Change} change
 */
function scheduleFields(draft, catalog, limits, change) {
  /** @type {(key: "rounds" | "tableSize" | "seconds", values: number[], chosen: number, name?: (value: number) => string) => HTMLElement} */
  const numbers = (key, values, chosen, name = (value) => formatNumber(value)) =>
    select(
      values.map((value) => [`${value}`, name(value)]),
      `${chosen}`,
      (value) => change(() => (draft[key] = Number(value))),
    );
  const { sizes, size } = sizesOf(draft, catalog);
  const timerName = (/** @type {number} */ count) =>
    count ? t("room.timer.seconds", { count }) : t("room.timer.off");
  return [
    toggle({ label: t("evening.plan.boards"), help: t("evening.plan.boards_help") }, draft.onBoards, (on) =>
      change(() => (draft.onBoards = on)),
    ),
    field(
      { label: t("evening.plan.rounds"), help: t("evening.plan.rounds_help") },
      numbers("rounds", upTo(limits.most_rounds), draft.rounds),
    ),
    field(
      { label: t("evening.plan.size"), help: t("evening.plan.size_help") },
      numbers("tableSize", sizes, size),
    ),
    toggle(
      { label: t("evening.plan.final"), help: t("evening.plan.final_help", { count: size }) },
      draft.hasFinal,
      (on) => change(() => (draft.hasFinal = on)),
    ),
    !draft.onBoards &&
      field(
        { label: t("room.timer.label"), help: t("room.timer.help") },
        numbers("seconds", TIMERS, draft.seconds, timerName),
      ),
  ];
}

/** @type {import("../screen.js").ClubScreen} */
export async function show(root, feed, catalog) {
  await Promise.all([loadStyles("home/home"), loadStyles("home/forms")]);
  const draft = loadPlan(feed, catalog);
  const settings = h("div", { class: "card stack setup" });
  const problem = h("p", { class: "problem", role: "alert", tabindex: -1 });
  const scoring = h("div", { class: "stack tight" });
  const key = h("details", { class: "club-key" }, h("summary", {}, t("evening.rules")), scoring);

  async function begin() {
    if (problem.textContent) return problem.focus();
    /** @type {EveningBody} */
    const json = {
      members: entrantsOf(draft, feed.view),
      rounds: draft.rounds,
      rules: rulesOf(draft, catalog),
      table_size: sizesOf(draft, catalog).size,
      has_final: draft.hasFinal,
      turn_seconds: (!draft.onBoards && draft.seconds) || null,
      on_boards: draft.onBoards,
    };
    await feed.withKey((createKey) => feed.send("evenings", { json, createKey }));
  }
  const start = button(t("evening.plan.start"), begin, { icon: "play", kind: "primary large" });

  /** @param {() => unknown} edit */
  function change(edit) {
    edit();
    remember(`club-evening.${feed.id}`, draft);
    render();
    feed.redraw();
  }

  function render() {
    const boards = Object.keys(catalog.boards).filter((name) => name !== "six_arms");
    refill(
      scoring,
      scoringRules({
        has_final: draft.hasFinal,
        on_boards: draft.onBoards,
        table_size: sizesOf(draft, catalog).size,
      }),
    );
    refill(
      settings,
      scheduleFields(draft, catalog, feed.view.limits, change),
      boardAndPreset(draft, catalog, change, boards),
      houseRulesButton(draft, catalog, change),
      key,
      problem,
      start,
    );
  }

  render();
  const people = h(
    "div",
    { class: "stack" },
    requestsCard(feed),
    admissionCard(feed),
    entrantsCard(feed, catalog, draft, change),
  );
  const columns = h("div", { class: "columns" }, people, settings);
  const objection = (/** @type {ClubView} */ { you }) => !you.is_organiser && t("club.only_organiser");
  showUnderClub(root, feed, "wide", h("h1", {}, t("evening.plan.title")), unless(feed, objection, columns));
  feed.watch(() => {
    // Whoever started it, in any tab, even if the response was lost.
    if (runningEvening(feed.view)) return location.replace(feed.address("evening"));
    const { least_entrants: least, most_entrants: most } = feed.view.limits;
    const count = entrantsOf(draft, feed.view).length;
    const sentence = count < least || count > most ? t("evening.plan.count", { least, most }) : "";
    if (problem.textContent !== sentence) problem.textContent = sentence;
  });
}
