// The rules in words, as they stand under a given set of switches.

import { capital, counted, or } from "./common.js";
import { earners, entryRolls } from "./switches.js";

/**
 * @typedef {object} Section
 * @property {string} title
 * @property {string} [diagram] a name in js/rules/diagrams.js
 * @property {string} [caption] what the diagram shows
 * @property {(string | false)[]} lines
 */

/** @type {(rules: Switches) => Section} */
const aim = ({ pawns, pawns_to_win, play_on, teams }) => ({
  title: "The aim",
  diagram: "route",
  caption: "Red’s route: clockwise round the four arms, then up its ramp to the centre.",
  lines: [
    teams === "true"
      ? `Four play, in two teams, with ${counted(Number(pawns), "pawn")} each.`
      : `Two to four play, with ${counted(Number(pawns), "pawn")} each. Two players sit opposite unless they choose other colours.`,
    "A pawn makes one lap clockwise, round all four arms to the tip of its own, which is step 51. There it turns up its coloured ramp to the finish in the centre.",
    `The first ${teams === "true" ? "team in which both players have" : "player with"} ${pawns_to_win === "all" ? "every pawn" : counted(Number(pawns_to_win), "pawn")} in the finish wins.`,
    play_on === "true" && "The others then play on for places.",
    pawns_to_win !== "all" &&
      (play_on === "true" || teams === "true") &&
      "Once a player has finished, their other pawns go back to the yard and stay there.",
  ],
});

/** @type {(rules: Switches) => Section} */
const turns = ({ may_pass }) => ({
  title: "Taking turns",
  diagram: "move",
  caption: "A roll of 4 moves one pawn four squares.",
  lines: [
    "Everyone rolls once, and the highest begins. After a tie, only those who tied roll again. This opening roll moves no pawn.",
    "Turns go clockwise. Roll the die, pick one pawn, and move it exactly that many steps. If no pawn can move, the move is lost.",
    may_pass === "true"
      ? "You may pass instead of taking an extra roll, or instead of moving when a blockade or an overshoot stops one of your pawns. A pass ends your turn, and is never your only choice."
      : "If you can move you must, and you must take an extra roll, or else a blockade could stand for ever. To play otherwise, turn on “Allow passing” when you set up a game.",
  ],
});

/** @type {(rules: Switches) => Section} */
const entering = ({ entry_rolls, entry_tries, start_out }) => ({
  title: "Coming out",
  diagram: "enter",
  caption: "A pawn goes from the yard to the square marked P.",
  lines: [
    `${capital(entryRolls(entry_rolls))} brings a pawn from the yard to its start square, marked P. That uses the whole roll.`,
    "You need not bring one out: the roll may move any pawn.",
    start_out !== "0" && `Each player begins with ${counted(Number(start_out), "pawn")} on the start square.`,
    entry_tries !== "1" &&
      `While all your unfinished pawns are in the yard, you get ${entry_tries} tries in a turn. An extra roll starts the tries afresh.`,
  ],
});

/** @type {(rules: Switches) => Section} */
const extraRolls = ({ extra_roll_on, third_six }) => ({
  title: "Rolling again",
  lines: [
    extra_roll_on === "none"
      ? "Nothing earns an extra roll."
      : `${capital(or(earners(extra_roll_on)))} earns another roll.`,
    extra_roll_on.includes("+") && "It is one extra roll, however many of these apply.",
    extra_roll_on.includes("six") && "A six counts even when no pawn can move.",
    third_six === "forfeit"
      ? "A third six in a row is void and ends your turn. Your earlier moves stand."
      : extra_roll_on.includes("six") && "There is no limit to sixes in a row.",
  ],
});

/** @type {(rules: Switches) => Section} */
const capturing = ({ safe_squares }) => ({
  title: "Capturing",
  diagram: "capture",
  caption: "Red lands on a lone green pawn, which goes back to its yard.",
  lines: [
    "Land on a lone rival pawn and it goes back to its yard. Passing over it does nothing. Where lone pawns of two rivals share a square, both are captured.",
    safe_squares === "none" && "No square is safe. Coming out captures a lone rival on your start square.",
  ],
});

/** @type {(rules: Switches) => Section | false} */
const safety = ({ safe_squares, blockades }) =>
  safe_squares !== "none" && {
    title: "Safe squares",
    diagram: "safe",
    caption: "Red lands beside green on a star, and both stay.",
    lines: [
      `The start squares${safe_squares === "stars" ? ", and the square eight after each," : ""} carry a star. Nobody is captured there: colours share the square.`,
      blockades === "wall" && "A blockade on a safe square still stops rivals.",
    ],
  };

/** @type {Record<string, Omit<Section, "title">>} */
const BLOCKADES = {
  wall: {
    diagram: "wall",
    caption: "Two green pawns stop red from passing.",
    lines: [
      "Two pawns of one colour on a square are a blockade. Rivals can neither pass it nor land on it, and one on your start square keeps you from coming out.",
      "Three or four pawns are a blockade too. It never stops its own colour, and its pawns move one at a time.",
    ],
  },
  shield: {
    diagram: "shield",
    caption: "Red passes two green pawns.",
    lines: [
      "Two or more pawns of one colour on a square cannot be captured. Rivals may pass them, and may share their square.",
      "The pawns of a pair move one at a time.",
    ],
  },
  off: { lines: ["There are no blockades. Landing on a square captures every rival pawn there."] },
};

/** @type {Record<string, Omit<Section, "title" | "lines"> & {line: string}>} */
const FINISHES = {
  exact: {
    diagram: "exact",
    caption: "Three spaces from the finish, a pawn needs exactly 3.",
    line: "The ramp is counted like any other squares: from the tip of your arm, a 1 reaches its first space and a 6 the finish. The finish needs the exact roll, and a pawn that would overshoot cannot move.",
  },
  bounce: {
    diagram: "bounce",
    caption: "Two spaces from the finish, a 5 goes in and three back.",
    line: "The finish needs the exact roll. With more, the pawn counts the surplus back down the ramp.",
  },
  ladder: {
    diagram: "ladder",
    caption: "The ramp’s spaces need a 1, a 2, a 3, a 4, a 5 and a 6 in turn.",
    line: "A pawn must stop exactly on the tip of its arm. It then climbs one space at a time: with a 1, then a 2, and so on up to a 6 for the finish.",
  },
};

/** @type {(rules: Switches) => Section} */
const finishing = ({ finish }) => ({
  title: "The ramp and the finish",
  ...FINISHES[finish],
  lines: [
    FINISHES[finish].line,
    "No other colour comes on your ramp. Your own pawns may share a space there, and pass each other.",
    finish === "exact" &&
      "Some read the rulebook as one space at a time, with a 1, then a 2. That is the “Ladder” house rule.",
  ],
});

/** @type {(rules: Switches) => Section | false} */
const partners = ({ teams }) =>
  teams === "true" && {
    title: "Teams",
    lines: [
      "Opposite colours are partners, and neither capture nor block each other. One pawn of each on a square is two lone pawns, not a blockade.",
      "A partner who has finished is skipped.",
    ],
  };

export const text = {
  title: "How to play",
  ruleString: "As a rule string: ",
  /** @type {(rules: Switches) => (Section | false)[]} */
  sections: (rules) => [
    aim(rules),
    turns(rules),
    entering(rules),
    extraRolls(rules),
    capturing(rules),
    safety(rules),
    { title: "Blockades", ...BLOCKADES[rules.blockades] },
    finishing(rules),
    partners(rules),
  ],
};
