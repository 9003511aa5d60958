import { Suspense } from "react";
import { useStore } from "zustand";
import { Opposite } from "../lichess/lazy";
import { describeTerms } from "../lobby/terms";
import { type Color, other } from "../protocol";
import { Actions } from "./Actions";
import { Board } from "./Board";
import { type Game, hasStarted } from "./game";
import { MoveList } from "./MoveList";
import { SeatedPlayer } from "./PlayerBar";
import { pointingOf } from "./pointing";
import { ReadyCheck } from "./ReadyCheck";
import type { Session } from "./session";
import { useWakeLock } from "./useWakeLock";
import { Veils } from "./Veils";

function LastMove({ game }: { game: Game }) {
  const ply = game.moves.length;
  const move = game.moves.at(-1);
  const before = game.moves.at(-2);
  const { turn } = game.state;
  const who = (color: Color) => (color === game.you ? "you" : color);
  return (
    <section className="last-move" aria-label="Last move">
      <small>{move ? `Move ${(ply + 1) >> 1} · ${who(other(turn))} played` : "Move 1"}</small>
      <h2>{move?.name ?? "White to begin"}</h2>
      {before && (
        <p>
          Before that, {who(turn)} played <b>{before.name}</b>
        </p>
      )}
    </section>
  );
}

export function ScoreSheet({ game, session }: { game: Game; session: Session }) {
  const { viewers } = useStore(session.store);
  useWakeLock();
  return (
    <div className="card scoresheet">
      <h1 className="terms">
        {describeTerms({ ...game.terms, watchable: game.terms.watchable && viewers === 0 })}
        {viewers > 0 && ` · ${viewers} watching`}
      </h1>
      {!hasStarted(game) ? (
        <ReadyCheck game={game} session={session} />
      ) : game.state.veil === "all" ? (
        <LastMove game={game} />
      ) : (
        <MoveList moves={game.moves} shown={game.moves.length} />
      )}
      <Veils game={game} session={session} />
      <Actions game={game} session={session} />
      <Suspense>{game.terms.lichess && <Opposite game={game.terms.lichess} />}</Suspense>
    </div>
  );
}

export function LiveGame({ game, session }: { game: Game; session: Session }) {
  const { question, peek, hint } = useStore(session.store);
  const pointing = pointingOf(session);
  const placement = peek ?? game.state.placement;
  return (
    <>
      <SeatedPlayer game={game} color={other(game.you)} />
      {placement && (
        <Board
          placement={placement}
          orientation={game.you}
          turn={game.state.turn}
          lastMove={game.moves.at(-1)}
          arrows={question?.options.map(({ uci }) => uci) ?? (hint ? [hint] : [])}
          discs={game.state.veil === "discs" && !peek}
          pointing={pointing}
        />
      )}
      <SeatedPlayer game={game} color={game.you} />
      <ScoreSheet game={game} session={session} />
    </>
  );
}
