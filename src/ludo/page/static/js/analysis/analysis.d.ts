// What the analysis board is told about a position. Types only: no browser loads this file.

/** Pawns, a turn and a roll, which the rules may or may not allow. */
interface Setup {
  pawns: ByColor<number[]>;
  turn: Color;
  die: number | null;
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
  /** The position after each face of the die. */
  rolls: string[];
  steps: Onward[];
}
