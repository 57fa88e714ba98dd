// What a club's routes send and take. Made by scripts/protocol_types.py from clubs/protocol.py and
// service/routes/club_bodies.py: do not edit.

interface ClubCreated {
  id: string;
  token: string;
}

interface ClubJoined {
  member: string;
  token: string;
}

interface ClubMemberAdded {
  member: string;
}

interface ClubToken {
  token: string;
}

/** `luck` and `cost` are for an average game of the `reviewed` ones, and null while there is none. */
interface ClubStanding {
  member: string;
  name: string;
  games: number;
  wins: number;
  rating: number;
  provisional: boolean;
  luck: number | null;
  cost: number | null;
  reviewed: number;
  points: number;
}

interface ClubMember {
  member: string;
  name: string;
  games: number;
  wins: number;
  rating: number;
  provisional: boolean;
  luck: number | null;
  cost: number | null;
  reviewed: number;
  points: number;
  has_device: boolean;
  is_admitted: boolean;
  is_organiser: boolean;
}

/** A guest or a bot has no `member`. Those who did not finish share the `place` after the last who did.

    Nor has someone who has left the club, whose id is still in `person`.
     */
interface ClubSeat {
  color: Color;
  member: string | null;
  person: string | null;
  name: string | null;
  bot: string | null;
  side: number;
  place: number | null;
  won: boolean;
  is_absent: boolean;
  has_resigned: boolean;
  luck: number | null;
  cost: number | null;
}

/** An organiser who does not play has no `name`. */
interface ClubPerson {
  person: string;
  name: string | null;
}

interface ClubSignature {
  person: string;
  name: string | null;
  at: number;
}

/** Of a result from a real board. `last` corrected or withdrew it. Send `revision` with a change. */
interface ClubEntered {
  first: ClubSignature;
  last: ClubSignature | null;
  revision: number;
  is_withdrawn: boolean;
}

/** `id` is null while it would give a seat that is not the viewer's. A deleted game is not `is_stored`. */
interface ClubGame {
  id: string | null;
  status: "waiting" | "playing" | "over";
  at: number;
  rules: string;
  seats: ClubSeat[];
  started_by: ClubPerson | null;
  has_started: boolean;
  has_winner: boolean;
  marks: ("undos" | "hints" | "own_dice" | "continued" | "bot")[];
  is_struck: boolean;
  counts: boolean;
  is_stored: boolean;
  evening: number | null;
  round: number | null;
  is_final: boolean;
  entered: ClubEntered | null;
}

/** Past games, the newest first. Send `before` to get the next ones; it is null after the last. */
interface ClubGames {
  games: ClubGame[];
  before: number | null;
}

/** `place` and `points` are null until the table is over. Whoever never came `is_absent`, and gets 0. */
interface EveningSeat {
  color: Color;
  member: string | null;
  name: string | null;
  bot: string | null;
  side: number;
  is_absent: boolean;
  place: number | null;
  points: number | null;
}

/** One that is `called` was scored as it stood. A `void` one was struck, withdrawn or never begun. */
interface EveningTable {
  number: number;
  game: string;
  status: "waiting" | "playing" | "over" | "called" | "void";
  seats: EveningSeat[];
  entered: ClubEntered | null;
  takes_result: boolean;
  was_begun_on_screen: boolean;
}

interface EveningRound {
  number: number;
  is_final: boolean;
  at: number;
  tables: EveningTable[];
}

interface EveningCorrection {
  member: string;
  name: string;
  points: number;
  reason: string | null;
  made: ClubSignature;
}

/** `tie_break` is what put them ahead of the next in the list, where points alone did not. */
interface EveningStanding {
  rank: number;
  member: string;
  name: string;
  points: number;
  games: number;
  wins: number;
  opponents: number;
  progress: number | null;
  final_place: number | null;
  tie_break: "final" | "wins" | "opponents" | "progress" | "lot" | null;
  has_left: boolean;
}

interface EveningSummary {
  number: number;
  at: number;
  is_over: boolean;
  season: number;
}

/** `rounds` are those drawn so far, and `next` is what the organiser's next step will bring. */
interface Evening {
  number: number;
  at: number;
  is_over: boolean;
  season: number;
  rules: string;
  round_count: number;
  table_size: number;
  has_final: boolean;
  turn_seconds: number | null;
  on_boards: boolean;
  rounds: EveningRound[];
  corrections: EveningCorrection[];
  standings: EveningStanding[];
  tables_in_play: number;
  next: "round" | "final" | "end" | null;
}

/** The present one has no `until`. */
interface SeasonSummary {
  number: number;
  name: string | null;
  at: number;
  until: number | null;
}

/** A past one lists those who played in it, even if they have left since. */
interface ClubSeason {
  number: number;
  name: string | null;
  at: number;
  until: number | null;
  counted_games: number;
  standings: ClubStanding[];
}

/** `like` is the member's name, or the earlier line's, that it repeats or resembles. */
interface PastedName {
  name: string;
  status: "new" | "heading" | "similar" | "repeated" | "member" | "too_long";
  like: string | null;
}

interface PastedColumn {
  sample: string;
  is_used: boolean;
}

/** `room` is how many more members the club can take. */
interface PastedList {
  names: PastedName[];
  columns: PastedColumn[];
  room: number;
}

/** Whom a link would make of the browser that opens it. */
interface ClubOffer {
  person: string;
  name: string | null;
  is_organiser: boolean;
}

/** To be let back in. The browser that asks shows the same `code`. */
interface ClubRequest {
  id: string;
  member: string;
  name: string;
  code: number;
}

/** A private club does not say whom the request is for, or whether it has such a member. */
interface ClubAsking {
  member: string | null;
  name: string | null;
  code: number;
  is_declined: boolean;
}

/** `table` is the id of the viewer's unfinished game in the evening's current round.

    `invitation` follows the id in the club's link, once that has been replaced. `loss` is why this device
    speaks for nobody, and `asking` its own request. An organiser is sent everyone's `requests`, and the
    code of the `projector`'s link. Unless one `may_see`, the club's lists are empty of everyone else.
     */
interface ClubYou {
  person: string | null;
  member: string | null;
  is_organiser: boolean;
  is_admitted: boolean;
  may_seat_others: boolean;
  may_step_down: boolean;
  has_recovery_link: boolean;
  may_invite: boolean;
  invitation: string | null;
  may_see: boolean;
  projector: string | null;
  table: string | null;
  loss: "replaced" | "moved" | "returned" | "reopened" | "removed" | "left_club" | "stepped_down" | "used" | null;
  asking: ClubAsking | null;
  requests: ClubRequest[];
}

interface ClubLimits {
  members: number;
  games: number;
  provisional_games: number;
  least_entrants: number;
  most_entrants: number;
  most_rounds: number;
}

/** `evening` is the latest, running or over, and `evenings` lists them all, the newest first. */
interface ClubView {
  id: string;
  version: number;
  name: string;
  is_open: boolean;
  counts_marked: boolean;
  members_seat_others: boolean;
  allows_talk: boolean;
  is_private: boolean;
  projected: "tournament" | "ratings" | "points";
  seasons: SeasonSummary[];
  standings: ClubMember[];
  counted_games: number;
  in_play: ClubGame[];
  past: ClubGames;
  evening: Evening | null;
  evenings: EveningSummary[];
  organisers: ClubPerson[];
  limits: ClubLimits;
  you: ClubYou;
}

/** The rating after a member's first so many `games`. */
interface ClubRatingPoint {
  games: number;
  at: number;
  rating: number;
}

/** Of `games` as rivals, how often the member finished `ahead` and `behind`. The rest were level. */
interface ClubRivalry {
  member: string;
  name: string;
  games: number;
  ahead: number;
  behind: number;
  as_partners: number;
}

/** `history` has at most 200 points, evenly spread. Every member begins at `first_rating`. */
interface ClubMemberView {
  member: string;
  name: string;
  games: number;
  wins: number;
  rating: number;
  provisional: boolean;
  luck: number | null;
  cost: number | null;
  reviewed: number;
  points: number;
  has_device: boolean;
  is_admitted: boolean;
  is_organiser: boolean;
  first_rating: number;
  history: ClubRatingPoint[];
  rivals: ClubRivalry[];
  past: ClubGames;
}

interface NewClubBody {
  name: string;
}

interface NewMemberBody {
  name: string;
}

/** `me` is the sender's own seat. `names` replace those of the seats. */
interface KeepClubBody {
  name: string;
  me?: Color | null;
  names?: ByColor<string>;
}

interface ClubSettingsBody {
  name?: string | null;
  is_open?: boolean | null;
  counts_marked?: boolean | null;
  members_seat_others?: boolean | null;
  allows_talk?: boolean | null;
  is_private?: boolean | null;
  projected?: "tournament" | "ratings" | "points" | null;
}

/** With no `member`, the link is the sender's own. `replace` shuts out the other devices. */
interface ClubLinkBody {
  member?: string | null;
  replace?: boolean;
}

interface ClubMemberBody {
  member: string;
}

/** A private club lists no members, so it is asked by `name`. */
interface ClubAskBody {
  member?: string;
  name?: string | null;
}

/** `columns`, counted from 0, are those that hold the names. By default they are guessed. */
interface ClubPasteBody {
  text: string;
  columns?: number[] | null;
}

interface ClubNamesBody {
  names: string[];
}

interface ClubAdmitBody {
  members: string[];
}

interface ClubClaimBody {
  link: string;
}

interface ClubAnswerBody {
  request: string;
  approves?: boolean;
}

interface ClubMergeBody {
  into: string;
}

interface ClubStrikeBody {
  struck?: boolean;
}

/** Whose seats this device takes. By default, the sender's own. */
interface ClubSitBody {
  members?: string[] | null;
}

interface EveningBody {
  members: string[];
  rounds: number;
  rules?: string;
  table_size?: number;
  has_final?: boolean;
  turn_seconds?: number | null;
  on_boards?: boolean;
}

/** `after` is how many rounds the sender saw, so a second tap draws nothing. `call` stops all play. */
interface EveningNextBody {
  after: number;
  call?: boolean;
}

interface EveningPresenceBody {
  member: string;
  present: boolean;
}

/** A player or two partners. A guest is null. */
interface ResultSide {
  members: (string | null)[];
  place: number;
}

/** `key` is random text. Sent again with it, the result is not entered twice. */
interface NewResultBody {
  key: string;
  sides: ResultSide[];
}

/** `revision` is that of the entered result that the sender saw, or 0 if there was none. */
interface ResultRevisionBody {
  revision: number;
}

interface ResultCorrectionBody {
  revision: number;
  sides: ResultSide[];
}

/** `places` has each seat, with null for someone who did not come. */
interface TableResultBody {
  revision: number;
  places: ByColor<number | null>;
}

interface PointsCorrectionBody {
  member: string;
  points: number;
  reason?: string | null;
}

/** `after` is the season that the sender saw, so a second press starts no other. */
interface NewSeasonBody {
  after: number;
  name?: string | null;
}

interface SeasonNameBody {
  name?: string | null;
}

/** With the `version` that the sender has, the answer is empty until the club changes. */
interface ClubQuery {
  version?: number | null;
}

interface ClubGamesQuery {
  before?: number | null;
  member?: string | null;
}
