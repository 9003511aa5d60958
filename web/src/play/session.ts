import { createStore } from "zustand";
import { type Link, Socket } from "../infra/socket";
import type { GameNews, GameRequest, Ping, Question, Snapshot, Update } from "../protocol";
import { useSettings } from "../settings/settings";
import { Voice } from "../voice/voice";
import { advance, type Game, isYourTurn, timeLeft } from "./game";
import { knock } from "./knock";

const KEPT_FOR_A_REMATCH_MS = 20_000;

interface SessionState {
  link: Link;
  game: Game | null;
  question: Question | null;
  /** Goes up when a move was not accepted, so that a board puts the piece back. */
  refusals: number;
}

/** One player's live connection to one game. */
export class Session {
  readonly store = createStore<SessionState>(() => ({
    link: { state: "connecting" },
    game: null,
    question: null,
    refusals: 0,
  }));
  readonly voice: Voice;
  private readonly socket: Socket<GameRequest, GameNews>;
  private said = 0;
  private microphoneTimer?: number;
  private warningTimer?: number;

  constructor(readonly id: string) {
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

  move(uci: string): void {
    this.send({ type: "move", ...this.position, uci });
  }

  say(text: string): boolean {
    return this.send({ type: "say", ...this.position, number: this.said++, text });
  }

  close(): void {
    clearTimeout(this.warningTimer);
    this.voice.close();
    this.socket.close();
  }

  private get position() {
    const moves = this.store.getState().game?.moves ?? [];
    return { ply: moves.length, after: moves.at(-1)?.uci ?? null };
  }

  private onLink(link: Link): void {
    const { link: before, game } = this.store.getState();
    this.store.setState({ link, question: null });
    this.voice.connected(link.state === "open");
    if (link.state === "lost" && before.state === "open" && !game?.state.result) {
      this.voice.announce("Connection lost. Reconnecting.");
    }
  }

  private receive(news: Exclude<GameNews, Ping>): void {
    if (news.type === "snapshot" || news.type === "update") {
      this.advance(news);
      return;
    }
    if (news.type === "asking" || news.type === "refusal") {
      this.store.setState(({ refusals }) => ({ refusals: refusals + 1 }));
    }
    if (news.type === "asking") this.store.setState({ question: news.question });
    else this.voice.receive(news);
    this.keepMicrophone();
  }

  private advance(news: Snapshot | Update): void {
    const before = this.store.getState().game;
    const game = advance(before, news, performance.now());
    if (!game) {
      this.socket.reconnect();
      return;
    }
    if (before && game.moves.length > before.moves.length) knock();
    if (news.news.length > 0) this.voice.tell(news.news);
    else if (news.type === "snapshot" || news.moves.length > 0) this.voice.moveOn();
    this.store.setState({ game });
    this.watchTheClock(game);
    this.keepMicrophone();
  }

  /** Somebody who opens an old game to replay it is not asked for their microphone. */
  private keepMicrophone(): void {
    const { game, question } = this.store.getState();
    clearTimeout(this.microphoneTimer);
    if (game && (!game.state.result || question)) this.voice.wantMicrophone(true);
    else
      this.microphoneTimer = window.setTimeout(
        () => this.voice.wantMicrophone(false),
        KEPT_FOR_A_REMATCH_MS,
      );
  }

  /** Once each time the clock runs below the player's chosen mark. */
  private watchTheClock(game: Game): void {
    clearTimeout(this.warningTimer);
    const seconds = useSettings.getState().warn_at_s;
    const until = (timeLeft(game, game.you, performance.now()) ?? 0) - seconds * 1000;
    if (seconds === 0 || until <= 0 || !isYourTurn(game) || !game.state.clock_runs) return;
    this.warningTimer = window.setTimeout(
      () => this.voice.announce(`${seconds} seconds left.`),
      until,
    );
  }
}
