// Which lines of the rulebook apply under a given set of switches.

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

/** @param {Switches} rules */
function winning({ pawns_to_win, teams }) {
  if (pawns_to_win === "all")
    return teams === "true" ? t("rules.aim.team_wins_all") : t("rules.aim.wins_all");
  const count = Number(pawns_to_win);
  return teams === "true" ? t("rules.aim.team_wins", { count }) : t("rules.aim.wins", { count });
}

/** @type {(rules: Switches, landmarks: Landmarks) => Section} */
function aim(rules, { lap_end }) {
  const { pawns, pawns_to_win, play_on, teams } = rules;
  const count = Number(pawns);
  return {
    title: t("rules.aim.title"),
    diagram: "route",
    caption: t("rules.aim.caption"),
    lines: [
      teams === "true" ? t("rules.aim.teams", { count }) : t("rules.aim.players", { count }),
      t("rules.aim.route", { step: lap_end }),
      winning(rules),
      play_on === "true" && t("rules.aim.play_on"),
      pawns_to_win !== "all" && (play_on === "true" || teams === "true") && t("rules.aim.spare_pawns"),
    ],
  };
}

/** @type {(rules: Switches) => Section} */
const turns = ({ may_pass }) => ({
  title: t("rules.turns.title"),
  diagram: "move",
  caption: t("rules.turns.caption"),
  lines: [
    t("rules.turns.opening"),
    t("rules.turns.moving"),
    may_pass === "true" ? t("rules.turns.may_pass") : t("rules.turns.must_move"),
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

/** @type {(rules: Switches) => Section} */
const entering = ({ entry_rolls, entry_tries, start_out }) => ({
  title: t("rules.entering.title"),
  diagram: "enter",
  caption: t("rules.entering.caption"),
  lines: [
    sentences([entryRolls(entry_rolls), t("rules.entering.whole_roll")]),
    t("rules.entering.optional"),
    start_out !== "0" && t("rules.entering.head_start", { count: Number(start_out) }),
    entry_tries !== "1" && t("rules.entering.tries", { count: Number(entry_tries) }),
  ],
});

/** @type {(rules: Switches) => Section} */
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

/** @type {(rules: Switches) => Section} */
const capturing = ({ safe_squares }) => ({
  title: t("rules.capturing.title"),
  diagram: "capture",
  caption: t("rules.capturing.caption"),
  lines: [t("rules.capturing.landing"), safe_squares === "none" && t("rules.capturing.nowhere_safe")],
});

/** @type {(rules: Switches) => Section | false} */
const safety = ({ safe_squares, blockades }) =>
  safe_squares !== "none" && {
    title: t("rules.safety.title"),
    diagram: "safe",
    caption: t("rules.safety.caption"),
    lines: [
      safe_squares === "stars" ? t("rules.safety.stars") : t("rules.safety.starts"),
      blockades === "wall" && t("rules.safety.wall"),
    ],
  };

/** @type {(rules: Switches) => Section} */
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

/** @type {(rules: Switches) => Section} */
const finishing = ({ finish }) => ({
  title: t("rules.finishing.title"),
  diagram: finish,
  caption: t(`rules.finishing.${finish}.caption`),
  lines: [
    t(`rules.finishing.${finish}.how`),
    t("rules.finishing.own_ramp"),
    finish === "exact" && t("rules.finishing.see_ladder"),
  ],
});

/** @type {(rules: Switches) => Section | false} */
const partners = ({ teams }) =>
  teams === "true" && {
    title: t("rules.teams.title"),
    lines: [t("rules.teams.partners"), t("rules.teams.skipped")],
  };

/** @type {(rules: Switches, landmarks: Landmarks) => (Section | false)[]} */
export const sectionsUnder = (rules, landmarks) => [
  aim(rules, landmarks),
  ...[turns, entering, extraRolls, capturing, safety, blocking, finishing, partners].map((section) =>
    section(rules),
  ),
];
