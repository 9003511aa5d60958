import { Check } from "lucide-react";
import { useEffect, useState } from "react";
import { useStore } from "zustand";
import type { Game } from "./game";
import type { Session } from "./session";

export function ReadyCheck({ game, session }: { game: Game; session: Session }) {
  const { caption } = useStore(session.voice.store);
  const [heard, setHeard] = useState("");
  useEffect(() => {
    if (caption.state === "confirmed") setHeard(caption.words);
  }, [caption]);
  const { ready } = game.state[game.you];
  return (
    <section className="ready-check">
      <h2>{ready ? "Waiting for your opponent" : "Test your microphone"}</h2>
      {heard ? (
        <p className="heard" role="status">
          <Check /> Heard “{heard}”. Your microphone works.
        </p>
      ) : (
        !ready && <p>Say any move, such as “knight to f3”. It will not be played.</p>
      )}
      <button
        type="button"
        className="primary"
        disabled={ready}
        onClick={() => session.send({ type: "ready" })}
      >
        {ready ? "You are ready" : "I’m ready"}
      </button>
      <p className="hint">{ready ? "" : "Or say “ready”. "}The game starts when both of you are.</p>
    </section>
  );
}
