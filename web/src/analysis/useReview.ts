import { useEffect, useMemo, useState } from "react";
import { after, positionOf } from "../play/positions";
import type { PlayedMove } from "../protocol";
import { Engine } from "./engine";
import { type Evaluation, judge } from "./review";

/** Goes through a whole game once, and keeps the engine for further questions. */
export function useReview(start: string, moves: PlayedMove[]) {
  const [engine, setEngine] = useState<Engine>();
  const [evaluations, setEvaluations] = useState<Evaluation[]>([]);
  const [error, setError] = useState<string>();
  const line = moves.map(({ uci }) => uci).join(" ");
  const positions = useMemo(() => {
    const found = [positionOf(start)];
    for (const uci of line ? line.split(" ") : [])
      found.push(after(found.at(-1) as (typeof found)[0], uci));
    return found;
  }, [start, line]);

  useEffect(() => {
    const started = new Engine();
    setEngine(started);
    const goThrough = async () => {
      const found: Evaluation[] = [];
      for (const position of positions) {
        found.push(await started.evaluate(position));
        setEvaluations([...found]);
      }
    };
    goThrough().catch((failure: Error) => setError(failure.message));
    return () => started.close();
  }, [positions]);

  const judged = moves.flatMap(({ uci }, ply) => {
    const [position, before, result] = [positions[ply], evaluations[ply], evaluations[ply + 1]];
    return position && before && result ? [judge(ply, position.turn, uci, before, result)] : [];
  });
  return {
    engine,
    positions,
    evaluations,
    judged,
    error,
    done: evaluations.length === positions.length,
  };
}

export type Review = ReturnType<typeof useReview>;
