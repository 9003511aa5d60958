import { useEffect, useState } from "react";
import { MoveWanted, nameOfMove } from "../handsfree/MoveWanted";
import { after, completed, fenOf, pointingIn } from "../play/positions";
import type { Overlay } from "../play/Replay";
import type { PlayedMove } from "../protocol";
import { play } from "../sound/cues";
import { say } from "../voice/announcer";
import { refuse, useErrands } from "../voice/errands";
import { type Judged, judge } from "./review";
import type { Review } from "./useReview";

interface Props {
  review: Review;
  mistakes: Judged[];
  moves: PlayedMove[];
  onShow: (plies: number) => void;
  onOverlay: (overlay: Overlay) => void;
  onDone: () => void;
}

/** Each of the player's mistakes in turn, until they find a move that is none. */
export function Retry({ review, mistakes, moves, onShow, onOverlay, onDone }: Props) {
  const [{ number, lastWords }, setProgress] = useState({ number: 0, lastWords: "" });
  const [tries, setTries] = useState(0);
  const { ply = 0, best = "", color = "white" } = mistakes[number] ?? {};
  const [position, before] = [review.positions[ply], review.evaluations[ply]];
  const fen = position ? fenOf(position) : "";
  const task = `At move ${position?.fullmoves} you played ${moves[ply]?.name}. Find a better move.`;

  function goOn(words: string): void {
    if (number + 1 < mistakes.length) setProgress({ number: number + 1, lastWords: words });
    else {
      say(`${words} That was the last one.`);
      onDone();
    }
  }
  async function attempt(pointed: string): Promise<void> {
    if (!position || !before || !review.engine) return;
    const uci = completed(position, pointed);
    const { fault } = judge(
      ply,
      color,
      uci,
      before,
      await review.engine.evaluate(after(position, uci)),
    );
    setTries((count) => count + 1);
    if (fault || uci === moves[ply]?.uci) return refuse("There is better. Try again, or say skip.");
    play("turn");
    goOn(uci === best ? "That is the best move." : "That is a good move.");
  }
  const skip = async () => goOn(`The best was ${await nameOfMove(fen, best)}.`);
  useErrands({ skip }, 2);

  useEffect(() => {
    onShow(ply);
    say(`${lastWords} ${task}`.trim());
  }, [number]);
  useEffect(() => {
    onOverlay({ mover: color, pointing: position && pointingIn(position, tries, attempt) });
  }, [number, tries]);

  return (
    <>
      <p className="hint">
        Mistake {number + 1} of {mistakes.length}
      </p>
      <MoveWanted fen={fen} onChosen={attempt} />
      <div className="buttons">
        <button type="button" onClick={skip}>
          Skip
        </button>
        <button type="button" onClick={onDone}>
          Stop
        </button>
      </div>
    </>
  );
}
