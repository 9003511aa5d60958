import { Suspense, useEffect, useState } from "react";
import { useLocation } from "wouter";
import { useStore } from "zustand";
import { DeadEnd, Loading } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { Lifeboat } from "../lichess/lazy";
import { Dock } from "./Dock";
import { FinishedGame } from "./FinishedGame";
import { hasStarted, isPlaying, isYourTurn } from "./game";
import { LiveGame } from "./LiveGame";
import { Session } from "./session";

export function GamePage({ id }: { id: string }) {
  const [session, setSession] = useState<Session>();
  const [, navigate] = useLocation();
  useEffect(() => {
    const opened = new Session(id);
    setSession(opened);
    opened.store.subscribe(({ game }, { game: before }) => {
      const rematch = game?.state.rematch;
      if (rematch && before && !before.state.rematch) navigate(`/game/${rematch}`);
    });
    return () => opened.close();
  }, [id, navigate]);
  return session ? (
    <main>
      <FlatTable session={session} />
    </main>
  ) : null;
}

/** A game on the 2D board, or with none. */
export function FlatTable({ session }: { session: Session }) {
  const { link, game, peek } = useStore(session.store);
  useOutage(link.state === "lost");
  if (link.state === "refused")
    return (
      <DeadEnd title="No game here" within>
        {link.reason}
      </DeadEnd>
    );
  if (!game) return <Loading what="Finding your table" />;
  const { result, placement } = game.state;
  if (game.terms.lichess && link.state === "lost" && !result)
    return (
      <Suspense>
        <Lifeboat game={game.terms.lichess} />
      </Suspense>
    );
  const turn = isYourTurn(game) ? "yours" : isPlaying(game) ? "theirs" : "none";
  return (
    <div
      className="table"
      data-turn={turn}
      data-side={game.you}
      data-blind={!(peek ?? placement)}
      data-over={result !== null}
      data-started={hasStarted(game) || result !== null}
    >
      <title>{turn === "yours" ? "Your move · Parlor" : "Game · Parlor"}</title>
      {result ? (
        <FinishedGame game={game} result={result} session={session} />
      ) : (
        <LiveGame game={game} session={session} />
      )}
      <Dock game={game} session={session} />
    </div>
  );
}
