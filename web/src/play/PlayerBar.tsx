import { useEffect, useState } from "react";
import type { Color } from "../protocol";
import { clockFace, type Game, hasStarted, isPlaying, timeLeft } from "./game";

const LOW_TIME_MS = 30_000;
const MAX_STRIKES = 3;

function useTicking(ticking: boolean): number {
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
  if (side.forfeits_in_ms !== null) {
    const seconds = Math.ceil(Math.max(0, side.forfeits_in_ms - (now - game.receivedAt)) / 1000);
    return `Disconnected. Forfeits in ${seconds} s`;
  }
  if (game.state.result) return side.away ? "Has left" : "";
  if (!hasStarted(game)) return side.away ? "Not here yet" : side.ready ? "Ready" : "Getting ready";
  return "";
}

export function PlayerBar({ game, color }: { game: Game; color: Color }) {
  const toMove = isPlaying(game) && game.state.turn === color;
  const leaving = game.state[color].forfeits_in_ms !== null;
  const now = useTicking((toMove && game.terms.time_control !== null) || leaving);
  const left = timeLeft(game, color, now);
  const yours = color === game.you;
  return (
    <section
      className={`player ${yours ? "you" : "opponent"}`}
      data-to-move={toMove}
      aria-label={yours ? "You" : "Opponent"}
    >
      <span className="disc" data-color={color} />
      <div className="who">
        <bdi>{game[color].name}</bdi>
        <small data-leaving={leaving}>
          {status(game, color, now) || (yours ? `You play ${color}` : `Plays ${color}`)}
          {!yours && game.state[color].strikes > 0 && <Strikes game={game} color={color} />}
        </small>
      </div>
      {left !== null && (
        <span className="clock" role="timer" data-low={left < LOW_TIME_MS}>
          {clockFace(left)}
        </span>
      )}
    </section>
  );
}
