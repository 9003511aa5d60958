import type { Color, Snapshot, Update } from "../protocol";

/** All that is known of a game. The board and the blindfold screen are both views of this. */
export interface Game extends Omit<Snapshot, "type" | "news"> {
  /** When `state` arrived, by `performance.now()`. Its clocks were right then. */
  receivedAt: number;
}

/** The game after `news`, or null if something was missed and it must be fetched whole. */
export function advance(game: Game | null, news: Snapshot | Update, now: number): Game | null {
  if (news.type === "snapshot") return { ...news, receivedAt: now };
  if (game?.version !== news.since) return null;
  const moves = [...game.moves.slice(0, news.kept), ...news.moves];
  return { ...game, version: news.version, moves, state: news.state, receivedAt: now };
}

export const hasStarted = ({ state }: Game): boolean => state.white.ready && state.black.ready;
export const isPlaying = (game: Game): boolean => hasStarted(game) && !game.state.result;
export const isTraining = ({ terms }: Game): boolean => !terms.rated && !terms.arena;
/** Both players are at this device. */
export const isShared = (game: Game): boolean => game.terms.origin === "real_board";
export const isYourTurn = (game: Game): boolean =>
  isPlaying(game) && game.state.turn === game.you && !game.state.drawn;

/** Whether the server is sure to be listening to this player, on one socket of theirs or another. */
export const isListenedTo = (game: Game): boolean =>
  isYourTurn(game) || !(game.state.result || game.state[game.you].ready);

export function timeLeft(game: Game, color: Color, now: number): number | null {
  const left = game.state[color].clock_ms;
  const running = game.state.clock_runs && game.state.turn === color;
  return left !== null && running ? Math.max(0, left - (now - game.receivedAt)) : left;
}

/** With no connection, nobody can say whether the clocks run. They do not if it is the club that is away. */
export function halted(game: Game, now: number): Game {
  const side = (color: Color) => ({
    ...game.state[color],
    clock_ms: timeLeft(game, color, now),
    forfeits_in_ms: null,
  });
  const still = { clock_runs: false, first_move_in_ms: null };
  return {
    ...game,
    state: { ...game.state, ...still, white: side("white"), black: side("black") },
  };
}

/** Tenths are shown only when they matter. */
export function clockFace(ms: number, withTenths = true): string {
  const seconds = Math.floor(ms / 1000);
  const pad = (n: number) => String(n % 60).padStart(2, "0");
  if (seconds >= 3600)
    return `${Math.floor(seconds / 3600)}:${pad(Math.floor(seconds / 60))}:${pad(seconds)}`;
  const tenths = withTenths && seconds < 10 ? `.${Math.floor((ms % 1000) / 100)}` : "";
  return `${Math.floor(seconds / 60)}:${pad(seconds)}${tenths}`;
}
