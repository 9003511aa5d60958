import { api } from "../infra/api";
import { pause } from "../infra/outage";
import { useLobby } from "../lobby/lobby";
import type { GameLink } from "../protocol";
import { useSettings } from "../settings/settings";
import { Declined, stream, useManners } from "./calls";
import { type Followed, reportNow, useDesk, useWish } from "./desk";
import {
  type GameFull,
  type GameLine,
  type Happening,
  isOver,
  isPlayable,
  isUntimed,
  reportOf,
} from "./events";

/** lichess allows 30 openings of the event stream in ten minutes. In a game, the player's clock is running. */
const RETRY_MS = { least: 1000, inAGame: 4000, most: 30_000 };
const SAVE_AGAIN_MS = 2000;
const CHAT_KEPT = 50;

const known = (game: string): Followed | undefined => useDesk.getState().games[game];

function note(game: string, changes: Partial<Followed>): void {
  const { games } = useDesk.getState();
  useDesk.setState({ games: { ...games, [game]: { ...(games[game] as Followed), ...changes } } });
}

/** The streams of one token. lichess closes one when another opens, so only one tab may have this. */
class Streams {
  private readonly following = new Set<string>();
  private readonly saving = new Set<string>();

  constructor(
    private readonly username: string,
    private readonly signal: AbortSignal,
  ) {}

  async run(unfinished: string[]): Promise<void> {
    const games = Object.entries(useDesk.getState().games).filter(
      ([, one]) => one.unsaved || !isOver(one.report),
    );
    useDesk.setState({ games: Object.fromEntries(games) });
    const saveAll = () => {
      for (const [game, { report, unsaved }] of Object.entries(useDesk.getState().games))
        if (unsaved || !isOver(report)) void this.save(game);
    };
    for (const game of [...unfinished, ...games.map(([game]) => game)]) void this.follow(game);
    saveAll();
    // It changes whenever the club is reached again, and the copies' clocks have stood still since.
    const unfollow = useLobby.subscribe(
      (now, before) => now.invitations !== before.invitations && saveAll(),
    );
    await this.keepOpen(
      () => false,
      async () => {
        useDesk.setState({ challenges: [] }); // The open ones are sent again.
        const onOpen = () => useDesk.setState({ connected: true });
        try {
          for await (const line of stream<Happening>("/stream/event", {
            signal: this.signal,
            onOpen,
          }))
            this.onHappening(line);
        } finally {
          useDesk.setState({ connected: false });
        }
      },
    );
    unfollow();
  }

  private async keepOpen(
    isDone: () => boolean,
    read: () => Promise<void>,
    most = RETRY_MS.most,
  ): Promise<void> {
    for (let wait = RETRY_MS.least; !this.signal.aborted && !isDone(); ) {
      const opened = Date.now();
      await read().catch(() => {});
      wait = Date.now() - opened > RETRY_MS.most ? RETRY_MS.least : Math.min(2 * wait, most);
      if (!this.signal.aborted)
        await pause(Math.max(wait, useManners.getState().quietUntil - Date.now()));
    }
  }

  private onHappening(line: Happening): void {
    const id = "game" in line ? line.game.gameId : line.challenge?.id;
    const challenges = useDesk.getState().challenges.filter((one) => one.id !== id);
    if (line.type === "challenge" && line.challenge.destUser?.id === this.username.toLowerCase())
      challenges.unshift(line.challenge);
    useDesk.setState({ challenges });
    if (line.type !== "gameStart" || line.game.compat?.board === false) return;
    // Games with no clock lie about on lichess for weeks, so only one asked for here is taken up.
    const wanted = !isUntimed(line.game) || useWish.getState().wish?.untimed;
    if (wanted && isPlayable(line.game)) void this.follow(id);
  }

  private async follow(game: string): Promise<void> {
    if (this.following.has(game)) return;
    this.following.add(game);
    let refused = false;
    const isDone = () => {
      const report = known(game)?.report;
      return refused || (report !== undefined && isOver(report));
    };
    await this.keepOpen(
      isDone,
      async () => {
        let full: GameFull | undefined;
        try {
          for await (const line of stream<GameLine>(`/board/game/stream/${game}`, {
            signal: this.signal,
          })) {
            if (line.type === "gameFull") full = line;
            // Only this line is sure to tell days for a move from no clock.
            refused = full?.daysPerTurn !== undefined;
            if (refused) return;
            if (full) this.onLine(full, line);
          }
        } catch (error) {
          refused = error instanceof Declined && error.status < 500;
          const report = known(game)?.report;
          if (!report || isOver(report) || this.signal.aborted) return;
          if (!(error instanceof Declined && error.status === 404))
            return note(game, { adrift: true });
          note(game, { report: { ...report, status: "unknownFinish" }, unsaved: true });
          void this.save(game);
        }
      },
      RETRY_MS.inAGame,
    );
  }

  private onLine(full: GameFull, line: GameLine): void {
    const before = known(full.id);
    const chat = before?.chat ?? [];
    if (line.type === "gameFull" || line.type === "gameState") {
      const usual = { mode: useSettings.getState().game.mode, watchable: false };
      const { mode, watchable } = before?.report ?? useWish.getState().wish ?? usual;
      if (!before) useWish.setState({ wish: null });
      const report = reportOf(full, line.type === "gameFull" ? line.state : line, this.username);
      note(full.id, {
        report: { ...report, mode, watchable },
        at: Date.now(),
        unsaved: true,
        adrift: false,
        chat,
      });
      void this.save(full.id);
    } else if (line.type === "chatLine" && line.room === "player") {
      const said = { id: (chat.at(-1)?.id ?? 0) + 1, name: line.username, text: line.text };
      note(full.id, { chat: [...chat.slice(1 - CHAT_KEPT), said] });
    } else if (line.type === "opponentGone") {
      const seconds = line.gone ? line.claimWinInSeconds : undefined;
      note(full.id, { claimAt: seconds === undefined ? undefined : Date.now() + 1000 * seconds });
    }
  }

  /** Until the club has the latest, however long it is away. */
  private async save(game: string): Promise<void> {
    if (this.saving.has(game)) return;
    this.saving.add(game);
    for (let sent = known(game); sent && !this.signal.aborted; ) {
      const link = await api<GameLink>("/lichess/games", "POST", reportNow(sent)).catch(() =>
        pause(SAVE_AGAIN_MS).then(() => null),
      );
      const latest = known(game);
      const unsaved = !link || latest?.report !== sent.report;
      if (link && latest) note(game, { copy: link.game, unsaved });
      sent = unsaved ? latest : undefined;
    }
    this.saving.delete(game);
  }
}

/** Waits for its turn among the tabs, and then keeps the streams open until `signal`. */
export function holdStreams(username: string, unfinished: string[], signal: AbortSignal): void {
  navigator.locks
    .request("parlor.lichess.streams", { signal }, () =>
      new Streams(username, signal).run(unfinished),
    )
    .catch(() => {});
}
