import { create, createStore } from "zustand";
import { type Link, Socket } from "../infra/socket";
import { lichess } from "../lichess/lazy";
import type {
  Command,
  GameNews,
  GameRequest,
  Line,
  Ping,
  Premove,
  Question,
  Snapshot,
  Update,
} from "../protocol";
import { useSettings } from "../settings/settings";
import { buzz, cueFor, play } from "../sound/cues";
import { tell } from "../voice/announcer";
import { isByEar, useAttention } from "../voice/attention";
import { Voice } from "../voice/voice";
import {
  advance,
  type Game,
  halted,
  isListenedTo,
  isPlaying,
  isShared,
  isYourTurn,
  timeLeft,
} from "./game";

const KEPT_FOR_A_REMATCH_MS = 20_000;
const PEEK_MS = 5000;
const LAST_WARNING_S = 10;
/** The microphone's state follows the game's in a message of its own. */
const MICROPHONE_DUE_MS = 600;

interface SessionState {
  link: Link;
  game: Game | null;
  question: Question | null;
  premove: Premove | null;
  /** The pieces, for the moment that a peek lasts. */
  peek: string | null;
  /** Until the position changes. */
  hint: string | null;
  viewers: number;
  /** The game is open in a newer tab or on another device, which listens and speaks instead. */
  displaced: boolean;
  /** Goes up when a move was not accepted, so that a board puts the piece back. */
  refusals: number;
}

/** The unfinished game that the player is sitting at, which nothing should pull them away from. */
export const useOccupation = create<{ session?: Session }>(() => ({}));

/** One player's live connection to one game. */
export class Session {
  readonly store = createStore<SessionState>(() => ({
    link: { state: "connecting" },
    game: null,
    question: null,
    premove: null,
    peek: null,
    hint: null,
    viewers: 0,
    displaced: false,
    refusals: 0,
  }));
  readonly voice: Voice;
  private readonly socket: Socket<GameRequest, GameNews>;
  private readonly unfollow = useAttention.subscribe(() => this.keepMicrophone());
  private said = 0;
  private microphoneTimer?: number;
  private peekTimer?: number;
  private displacedTimer?: number;
  private warnings: number[] = [];

  /** `elsewhere` names the table while the player is not at it: they are then told of it, and not heard. */
  constructor(
    readonly id: string,
    private elsewhere?: string,
  ) {
    this.socket = new Socket(
      `/ws/games/${encodeURIComponent(id)}`,
      (news) => this.receive(news),
      (link) => this.onLink(link),
    );
    this.voice = new Voice(this.socket);
  }

  send(request: GameRequest): boolean {
    const sent = this.socket.send(request);
    if (!sent)
      this.receive({ type: "refusal", reason: "There is no connection, so that was not sent." });
    return sent;
  }

  move(uci: string, premove = false): void {
    this.send({ type: "move", ...this.position, uci, premove });
  }

  order(command: Command): void {
    this.send({ type: "command", command });
  }

  say(text: string): boolean {
    return this.send({ type: "say", ...this.position, number: this.said++, text });
  }

  beElsewhere(table: string | undefined): void {
    const isBack = this.elsewhere && !table;
    this.elsewhere = table;
    if (isBack && isByEar()) this.catchUp();
    this.keepMicrophone();
  }

  /** The server listens to a player's newest socket. */
  listenHere(): void {
    this.socket.reconnect();
  }

  close(): void {
    for (const timer of [...this.warnings, this.microphoneTimer, this.displacedTimer])
      clearTimeout(timer);
    this.unfollow();
    this.occupy(false);
    this.voice.close();
    this.socket.close();
  }

  private get position() {
    const moves = this.store.getState().game?.moves ?? [];
    return { ply: moves.length, after: moves.at(-1)?.uci ?? null };
  }

  private onLink(link: Link): void {
    const { game } = this.store.getState();
    this.store.setState({ link, question: null, premove: null, displaced: false });
    if (game && link.state !== "open" && !game.terms.lichess) {
      const still = halted(game, performance.now());
      this.store.setState({ game: still });
      this.watchTheClock(still);
    }
    clearTimeout(this.displacedTimer);
    this.voice.connected(link.state === "open");
    if (link.state === "refused" && game && !game.state.result) this.warn(link.reason);
  }

  private receive(news: Exclude<GameNews, Ping>): void {
    if (news.type === "asking" || news.type === "refusal") {
      this.store.setState(({ refusals }) => ({ refusals: refusals + 1 }));
    }
    if (news.type === "snapshot" || news.type === "update") this.advance(news);
    else if (news.type === "premoving") this.store.setState({ premove: news.premove });
    else if (news.type === "relayed") this.relay(news.action, news.ply);
    else if (news.type === "hint") this.store.setState({ hint: news.uci });
    else if (news.type === "audience") this.store.setState({ viewers: news.viewers });
    else if (news.type === "asking") {
      if (news.question) play("question");
      this.store.setState({ question: news.question });
    } else if (news.type === "peek") {
      clearTimeout(this.peekTimer);
      this.peekTimer = window.setTimeout(() => this.store.setState({ peek: null }), PEEK_MS);
      this.store.setState({ peek: news.placement });
    } else this.voice.receive(news);
    this.keepMicrophone();
    this.watchForAnotherTab();
  }

  private watchForAnotherTab(): void {
    const { game, link, displaced } = this.store.getState();
    const { live } = this.voice.store.getState();
    clearTimeout(this.displacedTimer);
    if (displaced && (live || game?.state.result)) {
      this.store.setState({ displaced: false });
      this.catchUp();
    } else if (!displaced && !live && link.state === "open" && game && isListenedTo(game))
      this.displacedTimer = window.setTimeout(
        () => this.store.setState({ displaced: true }),
        MICROPHONE_DUE_MS,
      );
  }

  private catchUp(): void {
    const { game, question } = this.store.getState();
    if (!game || !isPlaying(game)) return;
    const last = game.moves.at(-1);
    const turn = isYourTurn(game) ? "Your move." : "Your opponent’s move.";
    this.warn(`${last ? `The last move was ${last.name}. ` : ""}${question?.text ?? turn}`);
  }

  private relay(action: string, ply: number): void {
    const game = this.store.getState().game?.terms.lichess ?? "";
    lichess()
      .then(({ relay }) => relay(game, action, { ply }))
      .catch(({ message }: Error) => this.receive({ type: "refusal", reason: message }));
  }

  private advance(news: Snapshot | Update): void {
    const before = this.store.getState().game;
    const game = advance(before, news, performance.now());
    if (!game) {
      this.socket.reconnect();
      return;
    }
    if (before) this.chime(before, game);
    if (news.news.length > 0 || news.moves.length > 0) this.announce(news.news);
    this.store.setState(
      before?.moves.length === game.moves.length ? { game } : { game, peek: null, hint: null },
    );
    this.watchTheClock(game);
  }

  private chime(before: Game, game: Game): void {
    const move = game.moves.length > before.moves.length && game.moves.at(-1);
    if (move && !this.elsewhere) play(cueFor(move.san));
    if (game.state.result && !before.state.result) play("end", undefined, 0.2);
    else if (isYourTurn(game) && !isYourTurn(before)) {
      play("turn", undefined, move ? 0.2 : 0);
      buzz();
    }
  }

  private announce(lines: Line[], when: "say" | "add" = "say"): void {
    // The other tab's microphone would hear this one's voice, and might play what it said.
    if (this.store.getState().displaced) return;
    const news = lines.filter(({ kind }) => kind === "news").map(({ text }) => text);
    // "Yes" would go to the table that the player is sitting at.
    const told = news.join(" ").replace(/Yes or no\?$/, "Sit down there to answer.");
    if (!this.elsewhere) tell(lines, when);
    else if (told) tell([{ text: `${this.elsewhere}: ${told}`, kind: "news" }], "add");
  }

  private warn(text: string): void {
    this.announce([{ text, kind: "news" }], "add");
  }

  private occupy(busy: boolean): void {
    if (busy !== (useOccupation.getState().session === this))
      useOccupation.setState({ session: busy ? this : undefined });
  }

  /** Somebody who opens an old game to replay it is not asked for their microphone. */
  private keepMicrophone(): void {
    const { game, question } = this.store.getState();
    const playing = game !== null && !game.state.result;
    this.occupy(playing && !this.elsewhere);
    clearTimeout(this.microphoneTimer);
    if (this.elsewhere) this.voice.wantMicrophone(false);
    else if (playing || question || (game && useAttention.getState().handsFree))
      this.voice.wantMicrophone(true);
    else
      this.microphoneTimer = window.setTimeout(
        () => this.voice.wantMicrophone(false),
        KEPT_FOR_A_REMATCH_MS,
      );
  }

  /** Once each time the clock runs below the player's chosen mark, and again near the end. */
  private watchTheClock(game: Game): void {
    for (const timer of this.warnings) clearTimeout(timer);
    const chosen = useSettings.getState().warn_at_s;
    const left = timeLeft(game, game.state.turn, performance.now()) ?? 0;
    const running = chosen > 0 && (isYourTurn(game) || isShared(game)) && game.state.clock_runs;
    const whose = isShared(game) ? `${game.state.turn} has ` : "";
    this.warnings = (running ? [chosen, LAST_WARNING_S] : [])
      .filter((seconds) => left > seconds * 1000)
      .map((seconds) =>
        window.setTimeout(
          () => this.warn(`${whose}${seconds} seconds left.`),
          left - seconds * 1000,
        ),
      );
  }
}
