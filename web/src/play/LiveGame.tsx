import { useStore } from "zustand";
import { describeTerms } from "../lobby/terms";
import { other } from "../protocol";
import { Actions } from "./Actions";
import { Board, type Pointing } from "./Board";
import { type Game, hasStarted, isPlaying, START } from "./game";
import { MoveList } from "./MoveList";
import { SeatedPlayer } from "./PlayerBar";
import { ReadyCheck } from "./ReadyCheck";
import type { Session } from "./session";
import { useWakeLock } from "./useWakeLock";

function LastMove({ game }: { game: Game }) {
  const ply = game.moves.length;
  const move = game.moves.at(-1);
  const mover = other(game.state.turn);
  return (
    <section className="last-move" aria-label="Last move">
      <small>
        {move ? `Move ${(ply + 1) >> 1} · ${mover === game.you ? "you" : mover} played` : "Move 1"}
      </small>
      <h1>{move?.name ?? "White to begin"}</h1>
    </section>
  );
}

export function LiveGame({ game, session }: { game: Game; session: Session }) {
  const { question, refusals } = useStore(session.store);
  useWakeLock();
  const { mode } = game.terms;
  const lastMove = game.moves.at(-1);
  const pointing: Pointing = {
    legal: game.state.legal,
    ply: game.moves.length,
    refusals,
    onMove: (uci) => session.move(uci),
    onPremoveDropped: () => session.voice.add("Your premove was dropped."),
  };
  const blind = mode === "blindfold";
  return (
    <>
      <SeatedPlayer game={game} color={other(game.you)} />
      {!blind && (
        <Board
          placement={lastMove?.placement ?? START}
          orientation={game.you}
          turn={game.state.turn}
          lastMove={lastMove}
          arrows={question?.options.map(({ uci }) => uci)}
          pointing={mode === "board" && isPlaying(game) ? pointing : undefined}
        />
      )}
      <SeatedPlayer game={game} color={game.you} />
      <aside className="card scoresheet">
        <p className="terms">{describeTerms(game.terms)}</p>
        {!hasStarted(game) ? (
          <ReadyCheck game={game} session={session} />
        ) : blind ? (
          <LastMove game={game} />
        ) : (
          <MoveList moves={game.moves} shown={game.moves.length} />
        )}
        <Actions game={game} session={session} />
      </aside>
    </>
  );
}
