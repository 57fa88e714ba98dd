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

/**
 * @typedef {"duties" | "one_each" | "goal_row" | "stars" | "globes" | "pairs" | "two_dice" | "banked" | "captor" | "die_left" | "shut_ramp" | "must_capture" | "partner"} Topic
 */
/** @typedef {(rules: Switches, board: Geometry, safeSquares: number[]) => Section | false} Writer */

/** Whether a turn can have several dice to play. @param {Switches} rules */
const hasHand = ({ dice, bank_sixes }) => dice === "2" || bank_sixes === "true";

/** Whether a landing can spare its rival for the sake of a die that is left. @param {Switches} rules */
const maySpare = (rules) => hasHand(rules) && rules.captor === "finishes";

/**
 * A section that begins the same under any switches.
 * @param {Topic} topic also the name of its diagram
 * @param {(string | false)[]} lines that follow
 * @returns {Section}
 */
const about = (topic, ...lines) => ({
  title: t(`rules.topic.${topic}.title`),
  diagram: topic,
  caption: t(`rules.topic.${topic}.caption`),
  lines: [t(`rules.topic.${topic}.rule`), t(`rules.topic.${topic}.more`), ...lines],
});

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
  const onCross =
    rules.ramp === "open" ? t("rules.aim.route", { step }) : t("rules.aim.route_if_open", { step });
  return {
    title: t("rules.aim.title"),
    diagram: "route",
    caption: isGerman ? t("rules.german.route.caption") : t("rules.aim.caption"),
    lines: [
      whoPlays(rules, board),
      isGerman ? t("rules.german.route", { step }) : onCross,
      rules.captor === "finishes" && t("rules.aim.short_cut"),
      isGerman ? t("rules.german.wins") : winning(rules),
      play_on === "true" && t("rules.aim.play_on"),
      pawns_to_win !== "all" && (play_on === "true" || teams === "true") && t("rules.aim.spare_pawns"),
    ],
  };
}

/** @type {(rules: Switches, board: Geometry) => string} */
function passing(rules, { name }) {
  if (rules.may_pass === "true") return t("rules.turns.may_pass");
  // The longer line speaks of blockades, and of a house rule that these refuse.
  const isShort = hasHand(rules) || rules.must_capture === "true" || rules.blockades === "loose";
  return isShort || name === "german" || name === "danish"
    ? t("rules.turns.no_passing")
    : t("rules.turns.must_move");
}

/** @type {Writer} */
const turns = (rules, board) => ({
  title: t("rules.turns.title"),
  diagram: "move",
  caption: t("rules.turns.caption"),
  lines: [
    t("rules.turns.opening"),
    hasHand(rules) ? t("rules.hand.moving") : t("rules.turns.moving"),
    passing(rules, board),
    hasHand(rules) && t("rules.hand.lost"),
  ],
});

/** @type {Writer} */
const filling = ({ dice, bank_sixes }) =>
  dice === "2" ? about("two_dice") : bank_sixes === "true" && about("banked");

/** @param {string} value of `entry_rolls` */
function entryRolls(value) {
  const faces = entryFaces(value);
  if (!faces) return t("rules.entering.any_roll");
  const [first, ...others] = faces;
  const rolls = anyOf([t(`rules.entering.first_roll.${first}`), ...others.map(aRoll)]);
  return t("rules.entering.rolls", { rolls });
}

/** @type {Writer} */
function entering(rules, { name }) {
  const { entry_rolls, entry_tries, start_out } = rules;
  return {
    title: t("rules.entering.title"),
    diagram: "enter",
    caption: t(`rules.entering.caption.${name}`),
    lines: [
      sentences([
        entryRolls(entry_rolls),
        hasHand(rules) ? t("rules.hand.entering") : t("rules.entering.whole_roll"),
      ]),
      name !== "german" && rules.must_capture === "false" && t("rules.entering.optional"),
      start_out !== "0" && t("rules.entering.head_start", { count: Number(start_out) }),
      entry_tries !== "1" &&
        (name === "german"
          ? t("rules.german.tries", { count: Number(entry_tries) })
          : t("rules.entering.tries", { count: Number(entry_tries) })),
    ],
  };
}

/** @param {Switches} rules */
function extraRollsAfterHand({ extra_roll_on, dice }) {
  const hasSix = extra_roll_on.includes("six");
  const others = extra_roll_on.replace(/^six\+?/, "");
  return [
    hasSix && (dice === "2" ? t("rules.hand.double_six") : t("rules.hand.banked_sixes")),
    others !== "" && t(`rules.extra.earned_by.${others}`),
    (dice === "2" ? others !== "none" : others !== "") && t("rules.hand.one_extra"),
  ];
}

/** @param {Switches} rules */
const extraRollsAfterMove = ({ extra_roll_on, third_six }) => [
  t(`rules.extra.earned_by.${extra_roll_on}`),
  extra_roll_on.includes("+") && t("rules.extra.only_one"),
  extra_roll_on.includes("six") && t("rules.extra.six_counts"),
  third_six === "forfeit"
    ? t("rules.extra.third_six")
    : extra_roll_on.includes("six") && t("rules.extra.no_limit"),
];

/** @type {Writer} */
const extraRolls = (rules) => ({
  title: t("rules.extra.title"),
  lines: hasHand(rules) ? extraRollsAfterHand(rules) : extraRollsAfterMove(rules),
});

/** @type {Writer} */
const capturing = (rules, { name }) => ({
  title: t("rules.capturing.title"),
  diagram: "capture",
  caption: t("rules.capturing.caption"),
  lines: [
    name === "german" ? t("rules.german.capturing") : t("rules.capturing.landing"),
    name === "danish"
      ? t("rules.danish.capturing")
      : rules.safe_squares === "none" && t("rules.capturing.nowhere_safe"),
    maySpare(rules) && t("rules.capturing.exception"),
  ],
});

/** @type {Writer} */
const captor = (rules) => rules.captor === "finishes" && about("captor");

/** @type {Writer} */
const dieLeft = (rules) => maySpare(rules) && about("die_left");

/** @type {Writer} */
const mustCapture = ({ must_capture }, { name }) =>
  must_capture === "true" && about("must_capture", name === "german" && t("rules.german.duties_first"));

/** @type {Writer} */
const shutRamp = ({ ramp, teams, play_on }, { landmarks }) =>
  ramp === "after_capture" &&
  about(
    "shut_ramp",
    teams === "true" && t("rules.teams.own_ramp"),
    teams === "true" && play_on === "true" && t("rules.teams.no_rival_left"),
    t("rules.finishing.gap", { step: landmarks.gap }),
  );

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
function finishing(rules, { name, landmarks }) {
  const { finish } = rules;
  const isShut = rules.ramp === "after_capture";
  const allowsLadder = name !== "danish" && !isShut && !hasHand(rules);
  return {
    title: t("rules.finishing.title"),
    diagram: finish,
    caption: t(`rules.finishing.${finish}.caption`),
    lines: [
      isShut && t("rules.finishing.once_open"),
      t(`rules.finishing.${finish}.how`, { last: landmarks.finish - landmarks.lap_end }),
      finish === "bounce" && name === "six_arms" && t("rules.finishing.short_bounce"),
      t("rules.finishing.own_ramp"),
      finish === "exact" && allowsLadder && t("rules.finishing.see_ladder"),
    ],
  };
}

/** @type {Writer} */
const partners = ({ teams, roll_for_partner }) =>
  teams === "true" && {
    title: t("rules.teams.title"),
    lines: [t("rules.teams.partners"), roll_for_partner === "false" && t("rules.teams.skipped")],
  };

/** @type {Writer} */
const forPartner = ({ roll_for_partner }) => roll_for_partner === "true" && about("partner");

/** @type {Writer} */
function oneEach({ goal_jumps }) {
  const section = about("one_each");
  if (goal_jumps === "true") return section;
  return { ...section, lines: [t("rules.topic.one_each.rule"), t("rules.german.passing")] };
}

/** @type {Writer} */
const goalRow = ({ goal_jumps }) =>
  goal_jumps === "true"
    ? about("goal_row")
    : {
        ...about("goal_row", t("rules.german.no_jumps")),
        diagram: "goal_no_jumps",
        caption: t("rules.german.no_jumps.caption"),
      };

/** @type {(topic: Topic) => Writer} */
const always = (topic) => () => about(topic);

const ON_THE_CROSS = [
  extraRolls,
  capturing,
  captor,
  dieLeft,
  mustCapture,
  safety,
  blocking,
  shutRamp,
  finishing,
  partners,
  forPartner,
];

/** What follows coming out. @type {Record<string, Writer[]>} */
const WRITERS = {
  cross: ON_THE_CROSS,
  six_arms: ON_THE_CROSS,
  german: [always("duties"), oneEach, extraRolls, capturing, mustCapture, goalRow],
  danish: [extraRolls, always("stars"), capturing, always("globes"), always("pairs"), finishing],
};

/** @type {(ruleSet: RuleSet, board: Geometry) => (Section | false)[]} */
export const sectionsUnder = ({ switches, safe_squares }, board) =>
  [aim, turns, filling, entering, ...WRITERS[board.name]].map((write) =>
    write(switches, board, safe_squares),
  );
