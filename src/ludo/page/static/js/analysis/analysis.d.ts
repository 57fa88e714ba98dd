// What the analysis board is told about a position. Types only: no browser loads this file.

/** Pawns, a turn and dice, which the rules may or may not allow. */
interface Setup {
  pawns: ByColor<number[]>;
  turn: Color;
  /** The dice that await moves. */
  hand: number[];
  /** Those rolled while another roll is due. */
  held: number[];
  again: boolean;
  /** Whose ramps have opened, where they begin shut. */
  opened: Color[];
}

/** A way on from a position, with the board that it leaves. */
interface Onward extends Entry {
  board: Board;
}

/** With a `problem`, `setup` and `position` are the nearest that can be drawn, and there is no `board`. */
interface Reading {
  rule_set: RuleSet;
  position: string;
  setup: Setup;
  problem: (import("../refusals.js").Refusal & { error: string }) | null;
  board: Board | null;
  before_roll: string | null;
  /** The position after each face of the die, which joins any dice that are held. */
  rolls: string[];
  steps: Onward[];
}
