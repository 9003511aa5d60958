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
  | "turn"
  | "position"
  | "help"
  | "premove"
  | "cancel_premove"
  | "peek"
  | "hint"
  | "berserk"
  | "claim"
  | "stop"
  | "again"
  | "faster"
  | "slower"
  | "sleep"
  | "wake"
  | "rematch"
  | "forward"
  | "backward"
  | "to_start"
  | "to_end"
  | "to_move"
  | "analyse"
  | "retry"
  | "keep_score"
  | "find_game"
  | "stop_looking"
  | "accept_challenge"
  | "decline_challenge"
  | "drill"
  | "puzzles"
  | "enter_room"
  | "join_arena"
  | "go_home"
  | "who"
  | "sit"
  | "stand"
  | "watch"
  | "standings"
  | "pause"
  | "withdraw"
  | "skip"
  | "answer";
/**
 * Commands that count together. Elsewhere the same words are only talk.
 */
export type Topic =
  | "game_topic"
  | "extras_topic"
  | "voice_topic"
  | "waking_topic"
  | "replay_topic"
  | "club_topic"
  | "company_topic"
  | "skipping_topic"
  | "answers_topic";

export interface Protocol {
  game_request:
    Ready | MovePiece | Say | GiveCommand | Answer | ChooseVeil | Manner | SpokeOver | AudioStopped | Transcript | Pong;
  game_news:
    | Snapshot
    | Update
    | Asking
    | Premoving
    | Peek
    | Hint
    | Relayed
    | Audience
    | Recogniser
    | Microphone
    | Caption
    | Tell
    | Errand
    | Refusal
    | Ping;
  practice_request: NextExercise | Typed | Manner | SpokeOver | AudioStopped | Transcript | Pong;
  practice_news: Exercise | Recogniser | Microphone | Caption | Tell | Errand | Refusal | Ping;
  concierge_request: Expect | Typed | Manner | SpokeOver | AudioStopped | Transcript | Pong;
  concierge_news: Chosen | Replied | Asking | Recogniser | Microphone | Caption | Tell | Errand | Refusal | Ping;
  drill_request: Skip | Typed | Manner | SpokeOver | AudioStopped | Transcript | Pong;
  drill_news: Posed | Asking | Recogniser | Microphone | Caption | Tell | Errand | Refusal | Ping;
  lobby_request: Seek | Pong;
  lobby_news: Crowd | Seeking | Advertising | GameLink | ChallengesChanged | Refusal | Ping;
  room_request: Step | Sit | Stand | Propose | DropProposal | Chat | Emote | Suggest | Moderate | Arrange | Pong;
  room_news: RoomSnapshot | Person | Left | Steps | RoomTable | Said | Emoted | Suggested | Rendezvous | Refusal | Ping;
  listed_room: ListedRoom;
  watch_request: Chat | Pong;
  watch_news: Watched | Audience | Comment | Refusal | Ping;
  live_game: LiveGame;
  arena_request: Enter | Pong;
  arena_news: Standings | Yours | Refusal | Ping;
  listed_arena: ListedArena;
  level: Level;
  lichess_link: LichessLink;
  report: Report;
  channel: Channel;
  tv_news: Televised | Refusal | Ping;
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
  premove: boolean;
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
export interface ChooseVeil {
  type: "veil";
  veil: "none" | "discs" | "one_side" | "empty" | "all";
}
/**
 * How this player wants to be listened to.
 */
export interface Manner {
  type: "manner";
  pace: "normal" | "relaxed";
  hands_free: boolean;
  asleep: boolean;
  read_back: boolean;
  private: boolean;
}
/**
 * The audio that follows began while Parlor was speaking, and may be its echo.
 */
export interface SpokeOver {
  type: "spoke_over";
  text: string;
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
  origin: "friend" | "computer" | "pool" | "advert" | "table" | "real_board" | "arena" | "lichess";
  watchable: boolean;
  hints: boolean;
  arena: string | null;
  first_move_s: number | null;
  berserk: boolean;
  lichess: string | null;
  polling: ("white" | "black")[];
  unlisted: boolean;
}
export interface TimeControl {
  base_s: number;
  increment_s: number;
}
export interface PlayedMove {
  san: string;
  name: string;
  uci: string;
  input: ("voice" | "typed" | "pointer" | "engine" | "lichess") | null;
  clock_ms: number | null;
  placement: string | null;
  words: string;
}
export interface GameState {
  placement: string | null;
  veil: "none" | "discs" | "one_side" | "empty" | "all";
  turn: "white" | "black";
  drawn: boolean;
  clock_runs: boolean;
  first_move_in_ms: number | null;
  white: Side;
  black: Side;
  legal: string[];
  offered: ("draw" | "takeback" | "rematch")[];
  may: (("draw" | "takeback" | "rematch") | ("abort" | "resign" | "berserk" | "hint"))[];
  result: Result | null;
  rematch: string | null;
}
export interface Side {
  ready: boolean;
  clock_ms: number | null;
  strikes: number;
  peeks: number;
  berserk: boolean;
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
    | "no_show"
    | "adjudicated"
    | "aborted"
    | "unfinished";
  text: string;
}
export interface Line {
  text: string;
  kind: "news" | "read_back" | "note";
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
export interface Premoving {
  type: "premoving";
  premove: Premove | null;
}
export interface Premove {
  name: string;
  uci: string | null;
}
/**
 * To be shown for a moment.
 */
export interface Peek {
  type: "peek";
  placement: string;
}
export interface Hint {
  type: "hint";
  uci: string;
}
/**
 * For the page to send to lichess, which only it can.
 */
export interface Relayed {
  type: "relayed";
  action: string;
  ply: number;
}
export interface Audience {
  type: "audience";
  viewers: number;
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
  afterwards: boolean;
}
/**
 * A command that it is the page's business to carry out. What was not said is null.
 */
export interface Errand {
  type: "errand";
  command: Command;
  number: number | null;
  color: ("white" | "black") | null;
  mode: ("easy" | "blindfold" | "board") | null;
  minutes: number | null;
  increment: number | null;
  rated: boolean | null;
  rival: ("computer" | "lichess") | null;
  level: number | null;
  drill: ("colours" | "routes" | "follow" | "mate") | null;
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
export interface Typed {
  type: "typed";
  text: string;
}
export interface Exercise {
  type: "exercise";
  placement: string;
  uci: string;
  name: string;
  tries: number;
  right: number;
}
export interface Expect {
  type: "expect";
  /**
   * @maxItems 9
   */
  topics: Topic[];
  yes_or_no: boolean;
  fen: string | null;
}
/**
 * A legal move in the expected position.
 */
export interface Chosen {
  type: "chosen";
  uci: string;
}
export interface Replied {
  type: "replied";
  yes: boolean;
}
export interface Skip {
  type: "skip";
}
export interface Posed {
  type: "posed";
  setting: string[];
  question: string;
  answers: string[];
  progress: Progress;
}
export interface Progress {
  drill: "colours" | "routes" | "follow" | "mate_in_one" | "mate_in_two";
  tries: number;
  right: number;
  streak: number;
  best: number;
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
  watchable: boolean;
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
/**
 * The player's own advert: on connecting, and when it goes up or comes down.
 */
export interface Advertising {
  type: "advertising";
  choice: GameChoice | null;
  opened_at: number;
}
export interface GameChoice {
  mode: "easy" | "blindfold" | "board";
  clock: Minutes | null;
  color: ("white" | "black") | "random";
  strikes: boolean;
  rated: boolean;
  watchable: boolean;
  hints: boolean;
}
export interface GameLink {
  type: "game";
  game: string;
}
export interface ChallengesChanged {
  type: "challenges";
}
/**
 * Sent while walking or turning, and never otherwise.
 */
export interface Step {
  x: number;
  z: number;
  heading: number;
  type: "step";
  at: number;
}
export interface Sit {
  table: number;
  color: "white" | "black";
  type: "sit";
}
export interface Stand {
  type: "stand";
}
/**
 * Terms for the person opposite. Proposing what they proposed starts the game.
 */
export interface Propose {
  type: "propose";
  choice: GameChoice;
  on_lichess: boolean;
}
/**
 * Withdraw your own, or decline that of the person opposite.
 */
export interface DropProposal {
  type: "drop_proposal";
}
export interface Chat {
  type: "chat";
  text: string;
}
export interface Emote {
  type: "emote";
  gesture: "wave" | "clap" | "think" | "bow";
}
export interface Suggest {
  type: "suggest";
  wall: string;
}
export interface Moderate {
  type: "moderate";
  person: number;
  action: "mute" | "unmute" | "remove" | "hand_over";
}
export interface Arrange {
  type: "arrange";
  settings: RoomSettings;
}
export interface RoomSettings {
  name: string;
  public: boolean;
  tables: number;
  capacity: number;
}
/**
 * Every socket begins with one, and gets another when the furniture is moved.
 */
export interface RoomSnapshot {
  type: "room";
  you: number;
  url: string;
  may_moderate: boolean;
  settings: RoomSettings;
  wall: string;
  plan: FloorPlan;
  people: Person[];
  tables: RoomTable[];
}
export interface FloorPlan {
  half_width: number;
  walkable: number;
  speed: number;
  reach: number;
  tables: TablePlan[];
  obstacles: Obstacle[];
}
export interface TablePlan {
  middle: Place;
  white: Place;
  black: Place;
}
export interface Place {
  x: number;
  z: number;
  heading: number;
}
/**
 * Nobody's middle comes within ``radius`` of the line between its two ends.
 */
export interface Obstacle {
  start: Place;
  end: Place;
  radius: number;
}
export interface Person {
  type: "person";
  number: number;
  player: Player;
  ratings: {
    [k: string]: ShownRating;
  };
  admin: boolean;
  muted: boolean;
  place: Place;
  chair: Chair | null;
}
export interface Chair {
  table: number;
  color: "white" | "black";
}
export interface RoomTable {
  type: "table";
  number: number;
  sight: Sight | null;
  proposal: Proposal | null;
}
/**
 * Whole each time, so the latest one is all that an onlooker needs.
 */
export interface Sight {
  type: "sight";
  game: string;
  terms: Terms | null;
  white: SeenPlayer;
  black: SeenPlayer;
  yours: ("white" | "black") | null;
  placement: string | null;
  last: SeenMove | null;
  taken: string;
  ply: number;
  turn: "white" | "black";
  clock_runs: boolean;
  result: string | null;
}
export interface SeenPlayer {
  name: string;
  computer: boolean;
  member: boolean;
  rating: ShownRating | null;
  clock_ms: number | null;
}
export interface SeenMove {
  uci: string;
  san: string;
  name: string;
}
export interface Proposal {
  by: "white" | "black";
  choice: GameChoice;
  on_lichess: boolean;
}
export interface Left {
  type: "left";
  person: number;
}
export interface Steps {
  type: "steps";
  steps: number[][];
}
export interface Said {
  type: "said";
  person: number;
  text: string;
}
export interface Emoted {
  type: "emoted";
  person: number;
  gesture: "wave" | "clap" | "think" | "bow";
}
export interface Suggested {
  type: "suggested";
  wall: string;
}
/**
 * Both have asked for this game on lichess, so each is told who the other is there.
 */
export interface Rendezvous {
  type: "rendezvous";
  opponent: string;
  choice: GameChoice;
}
export interface ListedRoom {
  id: string;
  settings: RoomSettings;
  people: number;
  yours: boolean;
}
export interface Watched {
  type: "watched";
  sight: Sight;
  moves: string[];
}
export interface Comment {
  type: "comment";
  name: string;
  text: string;
}
export interface LiveGame {
  sight: Sight;
  viewers: number;
}
/**
 * While you are ``playing``, and this socket is open, you are paired.
 */
export interface Enter {
  type: "enter";
  state: "playing" | "paused" | "withdrawn";
}
export interface Standings {
  type: "standings";
  settings: ArenaSettings;
  url: string;
  stage: "waiting" | "running" | "finished";
  left_ms: number;
  entrants: number;
  top: Standing[];
  leading: string | null;
}
export interface ArenaSettings {
  name: string;
  mode: "easy" | "blindfold" | "board";
  clock: Minutes;
  rated: boolean;
  listed: boolean;
  berserk: boolean;
  first_move_s: number;
  starts_at: number;
  length_s: number;
}
export interface Standing {
  rank: number;
  name: string;
  points: number;
  sheet: number[];
  wins: number;
  draws: number;
  losses: number;
  on_fire: boolean;
  performance: number | null;
  withdrawn: boolean;
}
export interface Yours {
  type: "yours";
  state: "out" | "playing" | "paused" | "withdrawn";
  standing: Standing | null;
  game: string | null;
  may_cancel: boolean;
}
export interface ListedArena {
  id: string;
  settings: ArenaSettings;
  stage: "waiting" | "running" | "finished";
  entrants: number;
  yours: boolean;
}
export interface Level {
  number: number;
  rating: number;
  missing: string | null;
}
export interface LichessLink {
  url: string;
  username: string | null;
  unfinished: string[];
}
/**
 * A whole game as lichess last told it to the player's browser.
 */
export interface Report {
  game: string;
  color: "white" | "black";
  opponent: string;
  mode: "easy" | "blindfold" | "board";
  watchable: boolean;
  clock: Minutes | null;
  /**
   * @maxItems 1200
   */
  moves: string[];
  white_ms: number;
  black_ms: number;
  draw: ("white" | "black") | null;
  takeback: ("white" | "black") | null;
  status: string;
  winner: ("white" | "black") | null;
}
export interface Channel {
  key: string;
  name: string;
}
/**
 * Whole each time.
 */
export interface Televised {
  type: "televised";
  sight: Sight | null;
  age_ms: number;
  previous: Bygone | null;
  note: string;
}
export interface Bygone {
  game: string;
  result: string | null;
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
  deepgram: boolean;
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
  speaker: "parlor" | "screen_reader" | "nobody";
  rate: number;
  files: "plain" | "nato" | "fide";
  verbosity: "brief" | "full";
  read_back: "never" | "hands_free" | "always";
  warn_at_s: number;
  sounds: "wood" | "bells" | "arcade" | "off";
  vibrate: boolean;
  theme: "system" | "light" | "dark";
  high_contrast: boolean;
  board: "walnut" | "felt" | "slate";
  pieces: "classic" | "bold" | "letters";
  watchable_in_pools: boolean;
  level: number;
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
  uploaded: boolean;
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
  topics: Topic1[];
}
export interface Topic1 {
  title: string;
  examples: Example[];
}
export interface Example {
  say: string;
  means: string;
}
