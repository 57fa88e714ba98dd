// What the coach answers. Types only: no browser loads this file.

type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** A fact about a move. Which of the other fields it has depends on its kind. */
interface Reason {
  kind: string;
  color: Color;
  step: number;
  place: number;
  risk: number;
  left: number;
  /** Which of the hand's moves it is about, if not the first. */
  move?: number;
}

/** One way in which a move is worse than another. `against` is the other move's figure. */
interface Drawback {
  kind: string;
  pawn?: "front" | "middle" | "rear" | "only" | "new";
  pair?: "blockade" | "shield" | "pair";
  color?: Color;
  colors?: Color[];
  place?: number;
  risk?: number;
  chance?: number;
  steps?: number;
  pursuers?: number;
  lead?: number;
  against?: number;
}

/** A move, with its player's chance of winning once the hand is played out. */
interface Ranked<M = Move> {
  move: M;
  /** The rest of the hand. Puzzles have none. */
  then?: M[];
  chance: number;
  reasons: Reason[];
  /** Against the best move. */
  drawbacks: Drawback[];
}

/** With the grade that a review would give it. */
interface Graded extends Ranked {
  grade: Grade;
  /** The position after the hand. */
  leaves?: string;
}

interface Hint {
  /** Of the game as the server had it, if it was asked about a game. */
  seq?: number;
  approximate: boolean;
  /** What the chances are for: 1 is the win. */
  place: number;
  /** Best first. */
  moves: Graded[];
  /** The way to play the hand that was asked about. */
  tried?: Graded;
}

interface Chances {
  approximate: boolean;
  /** Partners both have their side's chance. */
  chances: ByColor<number>;
}

interface Decision {
  /** The index of its first move among a replay's steps. */
  entry: number;
  color: Color;
  position: string;
  /** Empty where an extra roll was declined. */
  hand: number[];
  /** How many steps it spans. */
  moves_made: number;
  played: Ranked<string>;
  /** Null where an extra roll was declined, and rolling was better. */
  best: Ranked<string> | null;
  loss: number;
  grade: Grade;
}

type AccountLine =
  | "start"
  | "dice"
  | "own_mistakes"
  | "partner_mistakes"
  | "rival_mistakes"
  | "resignations"
  | "remainder"
  | "result";

interface PlayerReview {
  /** From 0 to 1. Null for a player who had no choice to make. */
  accuracy: number | null;
  /** Whole points, in the order to show them. The last is the sum of the others. */
  points: Partial<Record<AccountLine, number>>;
  luck: number;
  own_luck: number;
  verdict: "very_unlucky" | "unlucky" | "even" | "lucky" | "very_lucky";
  cost: number;
  grades: Record<Grade, number>;
}

/** What a review has found so far. */
interface Findings {
  approximate: boolean;
  /** False while some choices have had only a quick look, and the accuracies are estimates. */
  graded?: boolean;
  players: Record<Color, Pick<PlayerReview, "accuracy">>;
  /** Until the review is whole, only errors. */
  decisions: Decision[];
}

interface Review {
  approximate: boolean;
  players: Record<Color, PlayerReview>;
  decisions: Decision[];
  /** At the start, and after each step. */
  chances: Record<Color, number>[];
  /** Of each step's roll, for its roller. */
  luck: number[];
  /** The steps whose move threw away most of a lucky roll. */
  wasted: number[];
}
