import { useState } from "react";
import { Link } from "wouter";
import { useStore } from "zustand";
import { Loading } from "../infra/Notice";
import { Dock } from "../play/Dock";
import { Rematch, score } from "../play/FinishedGame";
import { FlatTable } from "../play/GamePage";
import { isYourTurn } from "../play/game";
import { ScoreSheet } from "../play/LiveGame";
import { SeatedPlayer } from "../play/PlayerBar";
import type { Session } from "../play/session";
import { type Chair, other } from "../protocol";
import { Agreement, useAgreement } from "./Agreement";
import type { Visit } from "./visit";

/** All of a game but its board, which is on the table. */
function BesideTheTable({ session }: { session: Session }) {
  const { game } = useStore(session.store);
  if (!game) return <Loading what="Setting up the pieces" />;
  const { result } = game.state;
  return (
    <div className="beside" data-turn={isYourTurn(game) ? "yours" : "none"}>
      <SeatedPlayer game={game} color={other(game.you)} />
      <SeatedPlayer game={game} color={game.you} />
      <Dock game={game} session={session} />
      {result ? (
        <div className="card result">
          <h2>{score(result)}</h2>
          <p>{result.text}</p>
          <div className="buttons">
            <Rematch game={game} session={session} />
            <Link className="button" href={`/game/${session.id}`}>
              Replay
            </Link>
          </div>
        </div>
      ) : (
        <ScoreSheet game={game} session={session} />
      )}
    </div>
  );
}

interface Props {
  visit: Visit;
  chair: Chair;
  /** With the 2D board. */
  flat: boolean;
  onFlat?: () => void;
}

export function Seat({ visit, chair, flat, onFlat }: Props) {
  const { sessions, tables } = useStore(visit.store);
  const agreement = useAgreement(visit, chair);
  const [doneWith, setDoneWith] = useState<Session>();
  const session = sessions[chair.table];
  const over = Boolean(tables[chair.table - 1]?.seen?.result);
  const atTheGame = session && !(over && (doneWith === session || agreement.theirs));
  return (
    <section className="seat" data-flat={flat && atTheGame} aria-label="Your table">
      <header>
        <h2>
          Table {chair.table} <small>{chair.color}</small>
        </h2>
        {atTheGame && over && (
          <button type="button" className="quiet" onClick={() => setDoneWith(session)}>
            Other terms
          </button>
        )}
        {atTheGame && onFlat && (
          <button type="button" className="quiet" aria-keyshortcuts="V" onClick={onFlat}>
            {flat ? "3D board" : "2D board"} <kbd aria-hidden>V</kbd>
          </button>
        )}
        <button type="button" className="quiet" onClick={() => visit.send({ type: "stand" })}>
          Stand up
        </button>
      </header>
      {!atTheGame ? (
        <Agreement {...agreement} />
      ) : flat ? (
        <FlatTable session={session} />
      ) : (
        <BesideTheTable session={session} />
      )}
    </section>
  );
}
