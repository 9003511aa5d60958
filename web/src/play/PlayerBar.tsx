import { type ReactNode, useEffect, useState } from "react";
import type { Color, Side } from "../protocol";
import { ratingText } from "../standings/MemberLink";
import { clockFace, type Game, hasStarted, isPlaying, timeLeft } from "./game";

const LOW_TIME_MS = 30_000;
const MAX_STRIKES = 3;

export function useTicking(ticking: boolean): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 100);
    return () => clearInterval(timer);
  }, [ticking]);
  return performance.now();
}

export function Strikes({ game, color }: { game: Game; color: Color }) {
  const { strikes } = game.state[color];
  if (!game.terms.strikes || game.terms.mode === "board") return null;
  const label = `${strikes} of ${MAX_STRIKES} strikes`;
  return (
    <span className="strikes" role="img" aria-label={label} title={label}>
      {[1, 2, MAX_STRIKES].map((strike) => (
        <i key={strike} data-struck={strike <= strikes} />
      ))}
    </span>
  );
}

function status(game: Game, color: Color, now: number): string {
  const side = game.state[color];
  const secondsUntil = (ms: number) => Math.ceil(Math.max(0, ms - (now - game.receivedAt)) / 1000);
  if (side.forfeits_in_ms !== null)
    return `Disconnected. Forfeits in ${secondsUntil(side.forfeits_in_ms)} s`;
  const { first_move_in_ms: due, turn } = game.state;
  if (due !== null && turn === color) return `First move within ${secondsUntil(due)} s`;
  if (game.state.result) return side.away ? "Has left" : "";
  if (!hasStarted(game)) return side.away ? "Not here yet" : side.ready ? "Ready" : "Getting ready";
  return "";
}

interface Props {
  color: Color;
  yours: boolean;
  name: string;
  rating?: ReactNode;
  clock: number | null;
  toMove?: boolean;
  /** A clock can stand on its own turn, as before the first moves. */
  running?: boolean;
  children?: ReactNode;
}

export function PlayerBar({
  color,
  yours,
  name,
  rating,
  clock,
  toMove,
  running = toMove,
  children,
}: Props) {
  return (
    <section
      className={`player ${yours ? "you" : "opponent"}`}
      data-to-move={toMove}
      aria-label={color}
    >
      <span className="disc" data-color={color} />
      <div className="who">
        <p>
          <bdi>{name}</bdi> <small>{rating}</small>
        </p>
        {children}
      </div>
      {clock !== null && (
        <span className="clock" role="timer" data-running={running} data-low={clock < LOW_TIME_MS}>
          {clockFace(clock)}
        </span>
      )}
    </section>
  );
}

function Rating({ side: { rating, new_rating } }: { side: Side }) {
  if (!rating || !new_rating) return rating && ratingText(rating);
  const change = new_rating.value - rating.value;
  return (
    <>
      {ratingText(new_rating)}{" "}
      <b
        data-outcome={change < 0 ? "Lost" : "Won"}
      >{`${change < 0 ? "−" : "+"}${Math.abs(change)}`}</b>
    </>
  );
}

/** `clock` replaces the game's own, as in a replay. */
export function SeatedPlayer({
  game,
  color,
  clock,
}: {
  game: Game;
  color: Color;
  clock?: number | null;
}) {
  const side = game.state[color];
  const { name, member, computer } = game[color];
  const toMove = isPlaying(game) && game.state.turn === color;
  const leaving = side.forfeits_in_ms !== null;
  const now = useTicking((toMove && game.terms.time_control !== null) || leaving);
  const yours = color === game.you;
  return (
    <PlayerBar
      color={color}
      yours={yours}
      name={name}
      rating={member || computer ? <Rating side={side} /> : name !== "Guest" && "guest"}
      clock={clock ?? timeLeft(game, color, now)}
      toMove={toMove}
      running={toMove && game.state.clock_runs}
    >
      <small data-leaving={leaving}>
        {status(game, color, now) || (yours ? `You play ${color}` : `Plays ${color}`)}
        {side.berserk && " · berserk"}
        {side.peeks > 0 && ` · ${side.peeks} ${side.peeks > 1 ? "peeks" : "peek"}`}
        {!yours && side.strikes > 0 && <Strikes game={game} color={color} />}
      </small>
    </PlayerBar>
  );
}
