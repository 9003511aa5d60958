import { useState } from "react";
import { Link } from "wouter";
import { useStore } from "zustand";
import { Loading } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { Dock } from "../play/Dock";
import { Rematch, score } from "../play/FinishedGame";
import { FlatTable } from "../play/GamePage";
import { isYourTurn } from "../play/game";
import { ScoreSheet } from "../play/LiveGame";
import { SeatedPlayer } from "../play/PlayerBar";
import type { Session } from "../play/session";
import { type Chair, type Command, type Errand, other } from "../protocol";
import { run, useErrands } from "../voice/errands";
import { Agreement, useAgreement } from "./Agreement";
import type { Visit } from "./visit";

const REPLAY: Command[] = [
  "analyse",
  "retry",
  "to_start",
  "backward",
  "forward",
  "to_end",
  "to_move",
];
const REPLAY_OPEN_MS = 300;

/** All of a game but its board, which is on the table. */
function BesideTheTable({ session }: { session: Session }) {
  const { game, link } = useStore(session.store);
  useOutage(link.state === "lost");
  if (!game) return <Loading what="Setting up the pieces" />;
  const { result } = game.state;
  return (
    <div className="beside" data-turn={isYourTurn(game) ? "yours" : "none"} data-side={game.you}>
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

export function Seat({ visit, chair, flat: chosen, onFlat }: Props) {
  const { sessions, tables, link } = useStore(visit.store);
  // A lichess game goes on without the club, on a board that this browser keeps.
  const flat =
    chosen || (link.state === "lost" && Boolean(tables[chair.table - 1]?.seen?.terms?.lichess));
  const agreement = useAgreement(visit, chair);
  const [doneWith, setDoneWith] = useState<Session>();
  const session = sessions[chair.table];
  const over = Boolean(tables[chair.table - 1]?.seen?.result);
  const atTheGame = session && !(over && (doneWith === session || agreement.theirs));
  // The replay is on the 2D board, and takes the errand once it is there.
  const onTheFlatBoard = (errand: Errand) => {
    onFlat?.();
    setTimeout(run, REPLAY_OPEN_MS, errand);
  };
  useErrands(
    atTheGame && over && !flat
      ? Object.fromEntries(REPLAY.map((command) => [command, onTheFlatBoard]))
      : {},
  );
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
