import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import { useStore } from "zustand";
import { DeadEnd, Loading } from "../infra/Notice";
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
  return session ? <Table session={session} /> : null;
}

function Table({ session }: { session: Session }) {
  const { link, game } = useStore(session.store);
  if (link.state === "refused") return <DeadEnd title="No game here">{link.reason}</DeadEnd>;
  if (!game)
    return (
      <Loading
        what={
          link.state === "lost" ? "The club is not answering. Still trying" : "Finding your table"
        }
      />
    );
  const { result } = game.state;
  const turn = isYourTurn(game) ? "yours" : isPlaying(game) ? "theirs" : "none";
  return (
    <main
      className="table"
      data-turn={turn}
      data-blind={game.terms.mode === "blindfold" && !result}
      data-over={result !== null}
      data-started={hasStarted(game) || result !== null}
    >
      <title>{turn === "yours" ? "Your move · Parlor" : "Parlor"}</title>
      {link.state === "lost" && (
        <p className="offline" role="alert">
          Connection lost. Reconnecting…
        </p>
      )}
      {result ? (
        <FinishedGame game={game} result={result} session={session} />
      ) : (
        <LiveGame game={game} session={session} />
      )}
      <Dock game={game} session={session} />
    </main>
  );
}
