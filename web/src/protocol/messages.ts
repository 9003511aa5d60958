// Made by scripts/generate from src/parlor/protocol.

export type Command =
  | "resign"
  | "offer_draw"
  | "accept_draw"
  | "decline_draw"
  | "takeback"
  | "abort"
  | "repeat_last"
  | "repeat_moves"
  | "clock"
  | "position"
  | "help";

export interface Protocol {
  game_request:
    Ready | MovePiece | Say | GiveCommand | Answer | OfferRematch | SetPace | AudioStopped | Transcript | Pong;
  game_news: Snapshot | Update | Asking | Recogniser | Microphone | Caption | Tell | Refusal | Ping;
  practice_request: NextExercise | SetPace | AudioStopped | Transcript | Pong;
  practice_news: Exercise | Recogniser | Microphone | Caption | Tell | Refusal | Ping;
  lobby_request: Seek | Pong;
  lobby_news: Crowd | Seeking | GameLink | ChallengesChanged | Refusal | Ping;
  invite: Invite;
  advert: Advert;
  welcome: Welcome;
  ticket: Ticket;
  house_rules: HouseRules;
  roster_entry: RosterEntry;
  profile: Profile;
  leader: Leader;
  game_page: GamePage;
  archived_game: ArchivedGame;
  import_progress: ImportProgress;
  help: Help;
}
export interface Ready {
  type: "ready";
}
/**
 * A move made on the board, or chosen from the open question.
 */
export interface MovePiece {
  type: "move";
  ply: number;
  after: string | null;
  uci: string;
}
/**
 * Typed words: a move, a command or an answer.
 */
export interface Say {
  type: "say";
  ply: number;
  after: string | null;
  number: number;
  text: string;
}
export interface GiveCommand {
  type: "command";
  command: Command;
}
export interface Answer {
  type: "answer";
  to: ("draw" | "takeback" | "rematch") | ("move" | "resign");
  yes: boolean;
}
export interface OfferRematch {
  type: "rematch";
}
export interface SetPace {
  type: "pace";
  pace: "normal" | "relaxed";
}
/**
 * No more audio follows for now. A ``finished`` utterance is decided at once; any other is dropped.
 */
export interface AudioStopped {
  type: "audio_stopped";
  finished: boolean;
}
/**
 * Words from the browser's own recogniser.
 */
export interface Transcript {
  type: "transcript";
  text: string;
  final: boolean;
  confidence: number;
}
export interface Pong {
  type: "pong";
}
/**
 * The whole game as one player may see it. Every socket begins with one.
 */
export interface Snapshot {
  type: "snapshot";
  version: number;
  you: "white" | "black";
  white: Player;
  black: Player;
  terms: Terms;
  moves: PlayedMove[];
  state: GameState;
  news: Line[];
}
export interface Player {
  name: string;
  computer: boolean;
  member: boolean;
}
export interface Terms {
  mode: "easy" | "blindfold" | "board";
  time_control: TimeControl | null;
  strikes: boolean;
  rated: boolean;
  origin: "friend" | "computer" | "pool" | "advert";
}
export interface TimeControl {
  base_s: number;
  increment_s: number;
}
export interface PlayedMove {
  san: string;
  name: string;
  uci: string;
  input: ("voice" | "typed" | "pointer" | "engine") | null;
  clock_ms: number | null;
  placement: string | null;
  words: string;
}
export interface GameState {
  turn: "white" | "black";
  clock_runs: boolean;
  white: Side;
  black: Side;
  legal: string[];
  offered: ("draw" | "takeback" | "rematch")[];
  may: (("draw" | "takeback" | "rematch") | ("abort" | "resign"))[];
  result: Result | null;
  rematch: string | null;
}
export interface Side {
  ready: boolean;
  clock_ms: number | null;
  strikes: number;
  away: boolean;
  forfeits_in_ms: number | null;
  rating: ShownRating | null;
  new_rating: ShownRating | null;
}
export interface ShownRating {
  value: number;
  provisional: boolean;
}
export interface Result {
  winner: ("white" | "black") | null;
  ending:
    | "checkmate"
    | "stalemate"
    | "repetition"
    | "fifty_moves"
    | "insufficient_material"
    | "timeout"
    | "resignation"
    | "agreement"
    | "strikes"
    | "disconnect"
    | "aborted";
  text: string;
}
export interface Line {
  text: string;
  speech: string;
}
export interface Update {
  type: "update";
  since: number;
  version: number;
  kept: number;
  moves: PlayedMove[];
  state: GameState;
  news: Line[];
}
export interface Asking {
  type: "asking";
  question: Question | null;
}
export interface Question {
  about: ("draw" | "takeback" | "rematch") | ("move" | "resign");
  text: string;
  options: Option[];
}
export interface Option {
  uci: string;
  name: string;
}
export interface Recogniser {
  type: "recogniser";
  status: "ready" | "loading" | "busy" | "missing";
  detail: string;
}
/**
 * Whether the server wants audio. Any that it does not want is thrown away.
 */
export interface Microphone {
  type: "microphone";
  live: boolean;
}
/**
 * The voice capsule's state, and the player's own words as far as they are known.
 */
export interface Caption {
  type: "caption";
  state: "idle" | "listening" | "working" | "confirmed" | "refused";
  words: string;
}
/**
 * Something for this player alone, in parts that are short enough to interrupt.
 */
export interface Tell {
  type: "tell";
  lines: Line[];
}
/**
 * The message was not acted on, and nothing has changed.
 */
export interface Refusal {
  type: "refusal";
  reason: string;
}
/**
 * Sent every few seconds. The answer's delay is the lag that a clock gives back.
 */
export interface Ping {
  type: "ping";
}
export interface NextExercise {
  type: "next";
}
export interface Exercise {
  type: "exercise";
  placement: string;
  uci: string;
  name: string;
  tries: number;
  right: number;
}
/**
 * Wait in these pools, which must share a mode. With none, stop waiting.
 */
export interface Seek {
  type: "seek";
  /**
   * @maxItems 20
   */
  pools: string[];
}
export interface Crowd {
  type: "crowd";
  online: number;
  pools: Pool[];
  adverts_version: number;
}
export interface Pool {
  name: string;
  mode: "easy" | "blindfold" | "board";
  clock: Minutes;
  waiting: number;
}
export interface Minutes {
  base_s: number;
  increment_s: number;
}
export interface Seeking {
  type: "seeking";
  pools: string[];
  waited_ms: number;
  also_offered: string[];
  computer_offered: boolean;
}
export interface GameLink {
  type: "game";
  game: string;
}
export interface ChallengesChanged {
  type: "challenges";
}
export interface Invite {
  id: string;
  url: string;
  reach: "this_computer" | "others";
  host: Player;
  challenged: string | null;
  yours: boolean;
  choice: GameChoice;
  game: string | null;
}
export interface GameChoice {
  mode: "easy" | "blindfold" | "board";
  clock: Minutes | null;
  color: ("white" | "black") | "random";
  strikes: boolean;
  rated: boolean;
}
export interface Advert {
  id: string;
  host: Player;
  rating: ShownRating | null;
  choice: GameChoice;
  yours: boolean;
}
/**
 * What a page needs to know first: who is here, and the ways in.
 */
export interface Welcome {
  account: Account | null;
  guests: boolean;
  may_join: boolean;
  steam: boolean;
  clerk: ClerkSite | null;
}
export interface Account {
  name: string;
  member: boolean;
  admin: boolean;
  has_password: boolean;
  services: ("steam" | "clerk")[];
  preferences: Preferences | null;
}
/**
 * The settings that follow an account from one device to another.
 */
export interface Preferences {
  talk: "turn" | "hold";
  pace: "normal" | "relaxed";
  speak: boolean;
  warn_at_s: number;
  theme: "system" | "light" | "dark";
  game: GameChoice;
}
export interface ClerkSite {
  url: string;
  publishable_key: string;
}
export interface Ticket {
  kind: "admin" | "invitation" | "password";
  name: string | null;
}
export interface HouseRules {
  invite_only: boolean;
  guests: boolean;
}
export interface RosterEntry {
  id: string;
  name: string;
  member: boolean;
  admin: boolean;
  banned: boolean;
}
export interface Profile {
  name: string;
  joined_at: number;
  modes: ModeProfile[];
}
export interface ModeProfile {
  rating: ShownRating;
  wins: number;
  draws: number;
  losses: number;
  mode: "easy" | "blindfold" | "board";
  history: RatingOnDay[];
}
export interface RatingOnDay {
  day: number;
  value: number;
}
export interface Leader {
  rating: ShownRating;
  wins: number;
  draws: number;
  losses: number;
  name: string;
}
export interface GamePage {
  games: GameSummary[];
  next: string | null;
}
export interface GameSummary {
  id: string;
  you: ("white" | "black") | null;
  white: string;
  black: string;
  terms: Terms | null;
  played_at: number;
  score: "1-0" | "0-1" | "1/2-1/2" | "*";
  live: boolean;
}
export interface ArchivedGame {
  id: string;
  you: ("white" | "black") | null;
  tags: {
    [k: string]: string;
  };
  start: string;
  moves: PlayedMove[];
}
/**
 * One line of an import's answer. The counts are running totals.
 */
export interface ImportProgress {
  share: number;
  imported: number;
  already_there: number;
  unreadable: number;
  notes: string[];
  done: boolean;
}
export interface Help {
  topics: Topic[];
}
export interface Topic {
  title: string;
  examples: Example[];
}
export interface Example {
  say: string;
  means: string;
}
