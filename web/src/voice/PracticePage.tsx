import { useEffect, useState } from "react";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import { type Link, Socket } from "../infra/socket";
import { Board } from "../play/Board";
import type { Exercise, PracticeNews, PracticeRequest } from "../protocol";
import { Capsule } from "./Capsule";
import { MicrophoneChoice } from "./MicrophoneChoice";
import { Voice } from "./voice";

export function PracticePage() {
  const [link, setLink] = useState<Link>({ state: "connecting" });
  const [exercise, setExercise] = useState<Exercise>();
  const [session, setSession] = useState<{ voice: Voice; skip: () => void }>();

  useEffect(() => {
    const socket = new Socket<PracticeRequest, PracticeNews>(
      "/ws/practice",
      (news) => (news.type === "exercise" ? setExercise(news) : voice.receive(news)),
      (now) => {
        setLink(now);
        voice.connected(now.state === "open");
      },
    );
    const voice = new Voice(socket);
    voice.wantMicrophone(true);
    setSession({ voice, skip: () => socket.send({ type: "next" }) });
    return () => {
      voice.close();
      socket.close();
    };
  }, []);

  if (link.state === "refused") return <DeadEnd title="Practice">{link.reason}</DeadEnd>;
  if (!session || !exercise) return <Loading what="Setting up the board" />;
  return (
    <main className="table practice">
      <Board placement={exercise.placement} orientation="white" arrows={[exercise.uci]} />
      <aside className="card">
        <h1>Practice</h1>
        <p>Say the marked move in your own words, and see what Parlor hears. Nothing is stored.</p>
        <p className="wanted">“{exercise.name}”</p>
        <p className="hint">
          {exercise.tries ? `${exercise.right} of ${exercise.tries} heard right` : "No tries yet"}
        </p>
        <button type="button" onClick={session.skip}>
          Another move
        </button>
        <MicrophoneChoice />
        <Problem>{link.state === "lost" ? "Connection lost. Reconnecting…" : undefined}</Problem>
      </aside>
      <div className="dock">
        <Capsule voice={session.voice} prompt={`Say “${exercise.name}”`} />
      </div>
    </main>
  );
}
