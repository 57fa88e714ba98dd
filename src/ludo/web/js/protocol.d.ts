// The shapes that the server sends. Types only: no browser loads this file.

type Color = "red" | "green" | "yellow" | "blue";
type ByColor<T> = Partial<Record<Color, T>>;
/** Each house rule's value, as a rule string spells it. */
type Switches = Record<string, string>;

interface Spot {
  color: Color;
  step: number;
}

interface Throw {
  color: Color;
  die: number;
}

interface Move {
  text: string;
  start: number;
  end: number;
  /** Each step hopped on, ending with `end`. */
  path: number[];
  captures: Spot[];
}

interface Board {
  pawns: ByColor<number[]>;
  position: string | null;
  turn: Color | null;
  phase: "waiting" | "roll" | "move" | "over";
  die: number | null;
  moves: Move[];
  may_decline: boolean;
  blockades: Spot[];
  winner: Color | null;
  winners: Color[];
  places: Color[];
}

interface Obstacle {
  step: number;
  reason: "needs_entry_roll" | "blocked" | "overshoots" | "wrong_rung" | "third_six";
  color: Color | null;
  needs: number[];
}

/** A line of the record. Its die is null where an extra roll was declined. */
interface Entry {
  color: Color;
  die: number | null;
  move: Move | null;
  obstacles: Obstacle[];
}

interface Seat {
  kind: "human" | "open" | "bot";
  name: string | null;
  /** Also set on a person's seat while it is handed to a bot. */
  bot: string | null;
}

interface RuleSet {
  rules: string;
  switches: Switches;
  safe_squares: number[];
}

interface Room extends RuleSet {
  is_room: boolean;
  is_rematch: boolean;
  status: "waiting" | "playing" | "over";
  ended: boolean;
  seats: ByColor<Seat>;
  own_dice: boolean;
  turn_seconds: number | null;
  coach: boolean;
  undos: number;
  rematch: string | null;
  dice: { hash: string | null; first: number; contributions: string[]; secret: string | null };
}

interface View {
  id: string;
  seq: number;
  room: Room;
  board: Board;
  opening: Throw[];
  history: Entry[];
  can_undo: boolean;
  time_left: number | null;
  you: { colors: Color[]; host: boolean };
}

interface GameEvent {
  seq: number;
  type: string;
  color: Color;
  die?: number;
  opening?: Throw[];
  page: {
    board: Board;
    can_undo: boolean;
    time_left: number | null;
    room?: Room;
    move?: Move;
    obstacles?: Obstacle[];
  };
}

interface Presence {
  colors: Color[];
  watchers: number;
}

interface Summary {
  id: string;
  room: Room;
  board: Board;
  updated: number;
}

interface Figures {
  rolls: number;
  sixes: number;
  captures: number;
  captured: number;
  lost_moves: number;
  finished: number;
}

interface Replay extends RuleSet {
  record: string;
  players: Color[];
  names: ByColor<string>;
  bots: ByColor<string>;
  opening: Throw[];
  start: Board;
  steps: (Entry & { board: Board })[];
  is_over: boolean;
  undos: number;
  figures: ByColor<Figures>;
}
