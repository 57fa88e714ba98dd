// Which lines of the rulebook apply on a board, under a given set of switches.

import { anyOf, aRoll, sentences } from "../format.js";
import { t } from "../wording.js";
import { entryFaces } from "./entry-faces.js";

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} [diagram] a name in diagrams.js
 * @property {string} [caption] what the diagram shows
 * @property {(string | false)[]} lines
 */

/** @typedef {"duties" | "one_each" | "goal_row" | "stars" | "globes" | "pairs"} Topic */
/** @typedef {(rules: Switches, board: Geometry, safeSquares: number[]) => Section | false} Writer */

/** @param {Switches} rules */
function winning({ pawns_to_win, teams }) {
  if (pawns_to_win === "all")
    return teams === "true" ? t("rules.aim.team_wins_all") : t("rules.aim.wins_all");
  const count = Number(pawns_to_win);
  return teams === "true" ? t("rules.aim.team_wins", { count }) : t("rules.aim.wins", { count });
}

/** @type {(rules: Switches, board: Geometry) => string} */
function whoPlays({ pawns, teams }, { name }) {
  const count = Number(pawns);
  if (name === "six_arms")
    return teams === "true" ? t("rules.aim.three_teams", { count }) : t("rules.aim.up_to_six", { count });
  return teams === "true" ? t("rules.aim.teams", { count }) : t("rules.aim.players", { count });
}

/** @type {Writer} */
function aim(rules, board) {
  const { pawns_to_win, play_on, teams } = rules;
  const isGerman = board.name === "german";
  const step = board.landmarks.lap_end;
  return {
    title: t("rules.aim.title"),
    diagram: "route",
    caption: isGerman ? t("rules.german.route.caption") : t("rules.aim.caption"),
    lines: [
      whoPlays(rules, board),
      isGerman ? t("rules.german.route", { step }) : t("rules.aim.route", { step }),
      isGerman ? t("rules.german.wins") : winning(rules),
      play_on === "true" && t("rules.aim.play_on"),
      pawns_to_win !== "all" && (play_on === "true" || teams === "true") && t("rules.aim.spare_pawns"),
    ],
  };
}

/** @type {Writer} */
const turns = ({ may_pass }, { name }) => ({
  title: t("rules.turns.title"),
  diagram: "move",
  caption: t("rules.turns.caption"),
  lines: [
    t("rules.turns.opening"),
    t("rules.turns.moving"),
    name === "german" || name === "danish"
      ? t("rules.turns.no_passing")
      : may_pass === "true"
        ? t("rules.turns.may_pass")
        : t("rules.turns.must_move"),
  ],
});

/** @param {string} value of `entry_rolls` */
function entryRolls(value) {
  const faces = entryFaces(value);
  if (!faces) return t("rules.entering.any_roll");
  const [first, ...others] = faces;
  const rolls = anyOf([t(`rules.entering.first_roll.${first}`), ...others.map(aRoll)]);
  return t("rules.entering.rolls", { rolls });
}

/** @type {Writer} */
const entering = ({ entry_rolls, entry_tries, start_out }, { name }) => ({
  title: t("rules.entering.title"),
  diagram: "enter",
  caption: t(`rules.entering.caption.${name}`),
  lines: [
    sentences([entryRolls(entry_rolls), t("rules.entering.whole_roll")]),
    name !== "german" && t("rules.entering.optional"),
    start_out !== "0" && t("rules.entering.head_start", { count: Number(start_out) }),
    entry_tries !== "1" &&
      (name === "german"
        ? t("rules.german.tries", { count: Number(entry_tries) })
        : t("rules.entering.tries", { count: Number(entry_tries) })),
  ],
});

/** @type {Writer} */
const extraRolls = ({ extra_roll_on, third_six }) => ({
  title: t("rules.extra.title"),
  lines: [
    t(`rules.extra.earned_by.${extra_roll_on}`),
    extra_roll_on.includes("+") && t("rules.extra.only_one"),
    extra_roll_on.includes("six") && t("rules.extra.six_counts"),
    third_six === "forfeit"
      ? t("rules.extra.third_six")
      : extra_roll_on.includes("six") && t("rules.extra.no_limit"),
  ],
});

/** @type {Writer} */
const capturing = ({ safe_squares }, { name }) => ({
  title: t("rules.capturing.title"),
  diagram: "capture",
  caption: t("rules.capturing.caption"),
  lines: [
    name === "german" ? t("rules.german.capturing") : t("rules.capturing.landing"),
    name === "danish"
      ? t("rules.danish.capturing")
      : safe_squares === "none" && t("rules.capturing.nowhere_safe"),
  ],
});

/** @type {Writer} */
const safety = ({ safe_squares, blockades }, _, [start, star]) =>
  safe_squares !== "none" && {
    title: t("rules.safety.title"),
    diagram: "safe",
    caption: t("rules.safety.caption"),
    lines: [
      safe_squares === "stars"
        ? t("rules.safety.stars", { squares: star - start })
        : t("rules.safety.starts"),
      blockades === "wall" && t("rules.safety.wall"),
    ],
  };

/** @type {Writer} */
function blocking({ blockades: kind }) {
  const title = kind === "shield" ? t("rules.blockades.shields") : t("rules.blockades.title");
  if (kind === "off") return { title, lines: [t("rules.blockades.off")] };
  return {
    title,
    diagram: kind,
    caption: t(`rules.blockades.${kind}.caption`),
    lines: [t(`rules.blockades.${kind}.effect`), t(`rules.blockades.${kind}.moving`)],
  };
}

/** @type {Writer} */
const finishing = ({ finish }, { name, landmarks }) => ({
  title: t("rules.finishing.title"),
  diagram: finish,
  caption: t(`rules.finishing.${finish}.caption`),
  lines: [
    t(`rules.finishing.${finish}.how`, { last: landmarks.finish - landmarks.lap_end }),
    finish === "bounce" && name === "six_arms" && t("rules.finishing.short_bounce"),
    t("rules.finishing.own_ramp"),
    finish === "exact" && name !== "danish" && t("rules.finishing.see_ladder"),
  ],
});

/** @type {Writer} */
const partners = ({ teams }) =>
  teams === "true" && {
    title: t("rules.teams.title"),
    lines: [t("rules.teams.partners"), t("rules.teams.skipped")],
  };

/**
 * A section that is the same under any switches.
 * @param {Topic} topic also the name of its diagram
 * @returns {Writer}
 */
const about = (topic) => () => ({
  title: t(`rules.topic.${topic}.title`),
  diagram: topic,
  caption: t(`rules.topic.${topic}.caption`),
  lines: [t(`rules.topic.${topic}.rule`), t(`rules.topic.${topic}.more`)],
});

const ON_THE_CROSS = [extraRolls, capturing, safety, blocking, finishing, partners];

/** What follows coming out. @type {Record<string, Writer[]>} */
const WRITERS = {
  cross: ON_THE_CROSS,
  six_arms: ON_THE_CROSS,
  german: [about("duties"), about("one_each"), extraRolls, capturing, about("goal_row")],
  danish: [extraRolls, about("stars"), capturing, about("globes"), about("pairs"), finishing],
};

/** @type {(ruleSet: RuleSet, board: Geometry) => (Section | false)[]} */
export const sectionsUnder = ({ switches, safe_squares }, board) =>
  [aim, turns, entering, ...WRITERS[board.name]].map((write) => write(switches, board, safe_squares));
