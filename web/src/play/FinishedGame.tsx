import { Link } from "wouter";
import type { Result } from "../protocol";
import { say } from "../voice/announcer";
import { useErrands } from "../voice/errands";
import { CommentsOn } from "../watch/Comments";
import { type Game, isShared } from "./game";
import { SeatedPlayer } from "./PlayerBar";
import { START } from "./placement";
import { Replay } from "./Replay";
import type { Session } from "./session";

export function score({ winner, ending }: Result): string {
  if (ending === "aborted" || ending === "unfinished") return "No result";
  return winner === null ? "½–½" : winner === "white" ? "1–0" : "0–1";
}

export function Rematch({ game, session }: { game: Game; session: Session }) {
  const { may, offered, rematch } = game.state;
  const { arena } = game.terms;
  if (isShared(game)) return null;
  if (game.terms.lichess)
    return (
      <Link className="button primary" href="/lichess">
        Another on lichess
      </Link>
    );
  if (arena)
    return (
      <Link className="button primary" href={`/arena/${arena}`}>
        The arena
      </Link>
    );
  return rematch ? (
    <Link className="button primary" href={`/game/${rematch}`}>
      See the rematch
    </Link>
  ) : (
    <button
      type="button"
      className="primary"
      disabled={!may.includes("rematch")}
      onClick={() => session.order("rematch")}
    >
      {offered.includes("rematch") ? "Rematch offered" : "Rematch"}
    </button>
  );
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
  useErrands({
    help: () =>
      say(
        "You can say: rematch, next, back, go to the start, go to a move by its number, analyse the game, or go home.",
      ),
  });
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
      {game.terms.watchable && <CommentsOn game={session.id} />}
      <div className="buttons">
        <Rematch game={game} session={session} />
        <Link className="button" href="/">
          New game
        </Link>
      </div>
    </Replay>
  );
}
