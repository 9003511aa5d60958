import type { Color, Minutes, Report } from "../protocol";

// What lichess's streams say, as far as it is used here.

interface Player {
  id?: string;
  name?: string;
  title?: string | null;
  rating?: number;
  aiLevel?: number;
}

interface Terms {
  variant?: { key: string };
  speed?: string;
}

export interface Challenge extends Terms {
  id: string;
  challenger: Player | null;
  destUser: Player | null;
  rated: boolean;
  color: Color | "random";
  timeControl: {
    type: "clock" | "correspondence" | "unlimited";
    limit?: number;
    increment?: number;
  };
}

interface Game extends Terms {
  gameId: string;
  secondsLeft?: number;
  compat?: { board: boolean };
}

export type Happening =
  | { type: "gameStart" | "gameFinish"; game: Game }
  | { type: "challenge" | "challengeCanceled" | "challengeDeclined"; challenge: Challenge };

export interface GameState {
  type: "gameState";
  moves: string;
  wtime: number;
  btime: number;
  status: string;
  winner?: Color;
  wdraw?: boolean;
  bdraw?: boolean;
  wtakeback?: boolean;
  btakeback?: boolean;
}

export interface GameFull {
  type: "gameFull";
  id: string;
  white: Player;
  black: Player;
  clock?: { initial: number; increment: number } | null;
  daysPerTurn?: number;
  state: GameState;
}

export type GameLine =
  | GameFull
  | GameState
  | { type: "chatLine"; room: string; username: string; text: string }
  | { type: "opponentGone"; gone: boolean; claimWinInSeconds?: number };

/** lichess gives the same speed to games with days for a move and to those with no clock. */
export const isUntimed = (one: Challenge | Game): boolean =>
  "timeControl" in one
    ? one.timeControl.type === "unlimited"
    : one.speed === "correspondence" && one.secondsLeft === undefined;

export const isPlayable = (one: Challenge | Game): boolean =>
  one.variant?.key === "standard" &&
  (["blitz", "rapid", "classical"].includes(one.speed ?? "") || isUntimed(one));

export const isOver = ({ status }: Report): boolean => !["created", "started"].includes(status);

export const clockOf = ({ timeControl: { limit, increment = 0 } }: Challenge): Minutes | null =>
  limit === undefined ? null : { base_s: limit, increment_s: increment };

export function nameOf({ name, title, rating, aiLevel }: Player): string {
  if (!name) return aiLevel ? `lichess AI, level ${aiLevel}` : "Anonymous";
  return [title, name, rating && `(${rating})`].filter(Boolean).join(" ");
}

const whose = (white?: boolean, black?: boolean) => (white ? "white" : black ? "black" : null);

export function reportOf(
  full: GameFull,
  state: GameState,
  username: string,
): Omit<Report, "mode" | "watchable"> {
  const isWhite = full.white.id === username.toLowerCase();
  const { clock } = full;
  return {
    game: full.id,
    color: isWhite ? "white" : "black",
    opponent: nameOf(isWhite ? full.black : full.white),
    clock: clock ? { base_s: clock.initial / 1000, increment_s: clock.increment / 1000 } : null,
    moves: state.moves.split(" ").filter(Boolean),
    white_ms: Math.max(0, state.wtime),
    black_ms: Math.max(0, state.btime),
    draw: whose(state.wdraw, state.bdraw),
    takeback: whose(state.wtakeback, state.btakeback),
    status: state.status,
    winner: state.winner ?? null,
  };
}
