import { Link } from "wouter";
import type { Result } from "../protocol";
import { type Game, START } from "./game";
import { SeatedPlayer } from "./PlayerBar";
import { Replay } from "./Replay";
import type { Session } from "./session";

function score({ winner, ending }: Result): string {
  if (ending === "aborted") return "No result";
  return winner === null ? "½–½" : winner === "white" ? "1–0" : "0–1";
}

export function FinishedGame({
  game,
  result,
  session,
}: {
  game: Game;
  result: Result;
  session: Session;
}) {
  const { may, offered, rematch } = game.state;
  const control = game.terms.time_control;
  const firstClock = control && (control.base_s || control.increment_s) * 1000;
  return (
    <Replay
      id={session.id}
      start={START}
      moves={game.moves}
      orientation={game.you}
      score={score(result)}
      summary={result.text}
      bar={(color, clock, atEnd) => (
        <SeatedPlayer game={game} color={color} clock={atEnd ? undefined : (clock ?? firstClock)} />
      )}
    >
      <div className="buttons">
        {rematch ? (
          <Link className="button primary" href={`/game/${rematch}`}>
            See the rematch
          </Link>
        ) : (
          <button
            type="button"
            className="primary"
            disabled={!may.includes("rematch")}
            onClick={() => session.send({ type: "rematch" })}
          >
            {offered.includes("rematch") ? "Rematch offered" : "Rematch"}
          </button>
        )}
        <Link className="button" href="/">
          New game
        </Link>
      </div>
    </Replay>
  );
}
