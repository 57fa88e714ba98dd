// What the server sends. Made by scripts/protocol_types.py from tables/protocol.py: do not edit.

type Color = "red" | "green" | "yellow" | "blue" | "orange" | "purple";
type ByColor<T> = Partial<Record<Color, T>>;

/** The steps of a route that mean something. From `goal` to `finish`, a pawn counts as finished.

    `gap` is the step between `lap_end` and `start`, where a pawn comes only on its way past a shut ramp.
     */
interface Landmarks {
  yard: number;
  start: number;
  lap_end: number;
  goal: number;
  finish: number;
  gap: number;
}

/** Points are centres, in squares from the top left. `stars` and `globes` are steps of any route. */
interface Geometry {
  name: string;
  size: number;
  colors: Color[];
  landmarks: Landmarks;
  track: [number, number][];
  routes: ByColor<[number, number][]>;
  gaps: ByColor<[number, number]>;
  yards: ByColor<[number, number]>;
  yard_size: number;
  stars: number[];
  globes: number[];
}

interface Spot {
  color: Color;
  step: number;
}

interface Throw {
  color: Color;
  die: number;
}

interface Obstacle {
  step: number;
  reason: "needs_entry_roll" | "blocked" | "overshoots" | "wrong_rung" | "third_six" | "three_sixes" | "own_pawn" | "past_goal" | "goal_jump";
  color: Color | null;
  needs: number[];
}

/** Dice that nothing can play. */
interface LostDice {
  dice: number[];
  obstacles: Obstacle[];
}

/** `path` has each step that the die takes it to. It may then `jump`, be sent back, or both.

    `captures_after_jump` are those of `captures` on the second star, and `guard` is what sends it back.
    `pawn` tells several in play apart, and `duty` says why no other may move.

    `die` is the one that it spends of a hand of several, and `lost` those that it leaves with no move.
    `is_carried`: its capture takes it from the end of its path to the finish. `spares_rival`: it takes
    nothing, as no other pawn could play the die left. `pawns_of` is the partner whose pawn it is.
     */
interface Move {
  text: string;
  start: number;
  end: number;
  path: number[];
  captures: Spot[];
  jump?: number;
  captures_after_jump?: Spot[];
  sent_back_by?: Spot;
  guard?: "globe" | "pair";
  duty?: "clear_start" | "enter" | "capture";
  pawn?: "front" | "middle" | "rear";
  die?: number;
  lost?: LostDice;
  is_carried?: boolean;
  spares_rival?: boolean;
  opens_ramp?: boolean;
  pawns_of?: Color;
}

/** `dice` await moves, the highest first, and `spent` have had theirs. `held` wait for another roll.

    `again` is whether an extra roll is due once they are spent, and `throws` how many dice a press now rolls.
     */
interface Hand {
  dice: number[];
  spent: number[];
  held: number[];
  again: boolean;
  throws: number;
}

/** `duty` is there when one rules out every move but those in `moves`.

    `entry_try` is 2 or 3 when the coming roll is a further try to bring a pawn out. `hand` is there under
    rules with several dice in hand, and `shut` where ramps can be shut. `pawns_of` is the partner whose
    pawns a finished player moves.
     */
interface Board {
  pawns: ByColor<number[]>;
  position: string | null;
  turn: Color | null;
  phase: "waiting" | "roll" | "move" | "over";
  die: number | null;
  moves: Move[];
  duty?: "clear_start" | "enter" | "capture";
  entry_try?: number;
  hand?: Hand;
  shut?: Color[];
  pawns_of?: Color;
  may_decline: boolean;
  blockades: Spot[];
  winner: Color | null;
  winners: Color[];
  places: Color[];
  resigned: Color[];
}

/** A line of the record. It has no die where an extra roll was declined, or for a hand's later moves. */
interface Entry {
  color: Color;
  die: number | null;
  move: Move | null;
  obstacles: Obstacle[];
  is_held?: boolean;
}

interface RuleSet {
  rules: string;
  switches: Record<string, string>;
  board_name: string;
  safe_squares: number[];
}

interface Figures {
  rolls: number;
  sixes: number;
  captures: number;
  captured: number;
  lost_moves: number;
  finished: number;
}

/** `count` rolls from number `first` on. */
interface Span {
  first: number;
  count: number;
}

interface Proof {
  first: number;
  count: number;
  hash: string;
  contributions: string[];
  secret: string | null;
  restored: string | null;
}

/** It follows `after` steps, and the board after the last of them shows it. `colors` is the whole side. */
interface Resignation {
  color: Color;
  colors: Color[];
  after: number;
}

interface ReplayStep {
  color: Color;
  die: number | null;
  move: Move | null;
  obstacles: Obstacle[];
  is_held?: boolean;
  board: Board;
}

interface Replay {
  rules: string;
  switches: Record<string, string>;
  board_name: string;
  safe_squares: number[];
  record: string;
  players: Color[];
  names: ByColor<string>;
  bots: ByColor<string>;
  opening: Throw[];
  start: Board;
  steps: ReplayStep[];
  resignations: Resignation[];
  is_over: boolean;
  undos: number;
  figures: ByColor<Figures>;
  proofs: Proof[];
  own_rolls: Span[];
  club: string | null;
  round: string | null;
  date: string | null;
}

/** `bot` is also set on a person's seat while it is handed to a bot. */
interface Seat {
  kind: "human" | "open" | "bot";
  name: string | null;
  bot: string | null;
  person: string | null;
}

/** Someone who has lost their seat, and has their wins again if they take another. */
interface Benched {
  person: string;
  name: string | null;
  wins: number;
}

/** This table's proof, and `earlier` those of the record that it continues.

    After a restore it is the new secret's, and the table's proofs from before are `retired`.
     */
interface Dice {
  hash: string | null;
  first: number;
  contributions: string[];
  secret: string | null;
  restored: string | null;
  restored_at: number | null;
  takes_contributions: boolean;
  retired: Proof[];
  earlier: Proof[];
  own_rolls: Span[];
}

/** Of the games of a series that had a winner, this one included. `wins` has every seat. */
interface Score {
  games: number;
  wins: ByColor<number>;
}

/** The club that a game counts for, and the member in each seat. A tournament's table has a `round`. */
interface GameClub {
  id: string;
  name: string;
  members: ByColor<string>;
  evening: number | null;
  round: number | null;
  is_final: boolean;
  started_by: string | null;
}

/** `ended_by` is a player who ended it for the host. `unready` are those who are not ready yet.

    `would_end` are the members who agree to end a club's game. It `is_paused` while bots play for everyone.
     */
interface Room {
  rules: string;
  switches: Record<string, string>;
  board_name: string;
  safe_squares: number[];
  is_room: boolean;
  is_rematch: boolean;
  status: "waiting" | "playing" | "over";
  ended: boolean;
  ended_by: Color | null;
  is_ended_by_all: boolean;
  would_end: Color[];
  is_paused: boolean;
  seats: ByColor<Seat>;
  benched: Benched[];
  awaits_readiness: boolean;
  unready: Color[];
  own_dice: boolean;
  turn_seconds: number | null;
  coach: boolean;
  undos: number;
  rematch: string | null;
  dice: Dice;
  score: Score;
  club: GameClub | null;
}

/** The public routes' answer. */
interface State {
  id: string;
  seq: number;
  status: "waiting" | "playing" | "over";
  position: string | null;
  turn: Color | null;
  legal_moves: string[];
  winner: Color | null;
  places: Color[];
  dice_hash: string | null;
}

interface Summary {
  id: string;
  room: Room;
  board: Board;
  your_colors: Color[];
  may_delete: boolean;
  updated: number;
}

/** To be let back in. The browser that asks shows the same `code`. */
interface Request {
  id: string;
  person: string;
  code: number;
}

interface Asking {
  person: string;
  code: number;
  is_declined: boolean;
}

/** A device's rights, why it last lost something, its own request, and those that it may answer.

    `members_seats` count for members of a club that still exists. Those people, and a device that
    `moves_by_club`, get to another device through the club. `own_member_seats` are its own member's.
     */
interface You {
  colors: Color[];
  host: boolean;
  organiser: boolean;
  host_seats: Color[];
  members_seats: Color[];
  own_member_seats: Color[];
  moves_by_club: boolean;
  club_is_deleted: boolean;
  may_vote: boolean;
  may_talk: boolean;
  requests: Request[];
  loss?: "replaced" | "moved" | "returned" | "reopened" | "removed" | "left_club" | "stepped_down" | "used";
  asking?: Asking;
}

/** What a link gives in `game`, the latest of its series. */
interface Offer {
  game: string;
  colors: Color[];
  host: boolean;
  invited_to: Color | null;
  opens_club: boolean;
}

/** The seconds from `at` that are left of each wait in tables/waiting.py. */
interface Waits {
  at: number;
  player: number | null;
  host: number | null;
  lobby: number | null;
}

/** `time_left` is the turn timer's. Only a room or a club's game has `waits`. */
interface Clocks {
  time_left: number | null;
  waits: Waits | null;
}

/** How far the undo or redo at `seq` went. */
interface Jump {
  seq: number;
  is_redo: boolean;
  moves: number;
  rolls: number;
}

interface View {
  time_left: number | null;
  waits: Waits | null;
  id: string;
  seq: number;
  room: Room;
  board: Board;
  opening: Throw[];
  history: Entry[];
  can_undo: boolean;
  can_redo: boolean;
  at_limit: boolean;
  last_jump: Jump | null;
  you: You;
}

/** What an event tells the page alone. It is not public. */
interface PageUpdate {
  time_left: number | null;
  waits: Waits | null;
  board: Board;
  can_undo: boolean;
  can_redo: boolean;
  at_limit: boolean;
  restored_at?: number;
  room?: Room;
  move?: Move;
  obstacles?: Obstacle[];
}

interface SentEvent {
  seq: number;
  page: PageUpdate;
}

interface BareEvent {
  seq: number;
  page: PageUpdate;
  type: "created" | "contributed" | "ready" | "unready" | "claimed" | "settings" | "undo" | "ended" | "offer" | "club";
}

interface ColorEvent {
  seq: number;
  page: PageUpdate;
  type: "seat" | "timeout" | "resigned";
  color: Color;
}

interface RestoredEvent {
  seq: number;
  page: PageUpdate;
  type: "restored";
}

interface JoinedEvent {
  seq: number;
  page: PageUpdate;
  type: "joined";
  color: Color;
  name: string | null;
}

interface LinkEvent {
  seq: number;
  page: PageUpdate;
  type: "link";
  colors: Color[];
}

interface StartedEvent {
  seq: number;
  page: PageUpdate;
  type: "started";
  opening: Throw[];
  turn: Color;
}

interface RollEvent {
  seq: number;
  page: PageUpdate;
  type: "roll";
  color: Color;
  die: number;
}

interface MoveEvent {
  seq: number;
  page: PageUpdate;
  type: "move";
  color: Color;
  move: string;
}

interface RematchEvent {
  seq: number;
  page: PageUpdate;
  type: "rematch";
  game: string;
}

interface Presence {
  time_left: number | null;
  waits: Waits | null;
  type: "presence";
  colors: Color[];
  watchers: number;
  restored_at: number | null;
}

interface Reaction {
  type: "reaction";
  color: Color;
  reaction: string;
}

interface Message {
  type: "message";
  color: Color;
  text: string;
}

interface Nudge {
  type: "nudge";
  color: Color;
  to: Color[];
}

type GameEvent = BareEvent | ColorEvent | RestoredEvent | JoinedEvent | LinkEvent | StartedEvent | RollEvent | MoveEvent | RematchEvent;
