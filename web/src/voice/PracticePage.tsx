import { useState } from "react";
import { DeadEnd, Loading } from "../infra/Notice";
import { Board } from "../play/Board";
import type { Exercise, PracticeNews, PracticeRequest } from "../protocol";
import { Capsule } from "./Capsule";
import { MicrophoneChoice } from "./MicrophoneChoice";
import { useSpokenSocket } from "./useSpokenSocket";

export function PracticePage() {
  const [exercise, setExercise] = useState<Exercise>();
  const { link, line } = useSpokenSocket<PracticeRequest, PracticeNews>(
    "/ws/practice",
    setExercise,
  );

  if (link.state === "refused") return <DeadEnd title="Practice">{link.reason}</DeadEnd>;
  if (!line || !exercise) return <Loading what="Setting up the board" />;
  return (
    <main className="table practice">
      <Board placement={exercise.placement} orientation="white" arrows={[exercise.uci]} />
      <title>Practice · Parlor</title>
      <div className="card">
        <h1>Practice</h1>
        <p>Say the marked move in your own words, and see what Parlor hears. Nothing is stored.</p>
        <p className="wanted">“{exercise.name}”</p>
        <p className="hint">
          {exercise.tries ? `${exercise.right} of ${exercise.tries} heard right` : "No tries yet"}
        </p>
        <button type="button" onClick={() => line.send({ type: "next" })}>
          Another move
        </button>
        <MicrophoneChoice />
      </div>
      <div className="dock">
        <Capsule voice={line.voice} prompt={`Say “${exercise.name}”`} />
      </div>
    </main>
  );
}
