import "./analysis.css";
import { useEffect, useState } from "react";
import { request, useAction } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { Overlay } from "../play/Replay";
import { COLORS, type Color, other, type PlayedMove } from "../protocol";
import { say } from "../voice/announcer";
import { useErrands } from "../voice/errands";
import { annotated } from "./annotated";
import { Explorer } from "./Explorer";
import { Graph } from "./Graph";
import { Retry } from "./Retry";
import { accuracy, tally } from "./review";
import { useReview } from "./useReview";

export interface Props {
  id: string;
  start: string;
  moves: PlayedMove[];
  you: Color;
  shown: number;
  /** Whether it was opened in order to retry the mistakes. */
  toRetry: boolean;
  onShow: (plies: number) => void;
  onOverlay: (overlay: Overlay) => void;
  /** Each move's sign, such as "??". */
  onSigns: (signs: (string | undefined)[]) => void;
}

export default function Analysis({
  id,
  start,
  moves,
  you,
  shown,
  toRetry,
  onShow,
  onOverlay,
  onSigns,
}: Props) {
  const review = useReview(start, moves);
  const { positions, evaluations, judged, done } = review;
  const [retrying, setRetrying] = useState(toRetry);
  const { error, run } = useAction();
  const by = (color: Color) => judged.filter((move) => move.color === color);
  const mistakes = by(you).filter(({ fault }) => fault);

  function sumUp(): void {
    const [worst] = mistakes.toSorted((one, two) => two.cost - one.cost);
    const costliest =
      worst &&
      `The costliest was ${moves[worst.ply]?.name}, at move ${positions[worst.ply]?.fullmoves}.`;
    const parts = [
      `Your accuracy was ${accuracy(by(you))} percent, with ${tally(by(you))}.`,
      costliest,
      `Your opponent’s was ${accuracy(by(other(you)))} percent, with ${tally(by(other(you)))}.`,
    ];
    say(...parts.filter((part) => part !== undefined));
  }
  useErrands(
    {
      analyse: () => (done ? sumUp() : say(review.error ?? "Still analysing.")),
      retry: () => (done && mistakes.length === 0 ? sumUp() : setRetrying(true)),
    },
    2,
  );
  useEffect(() => onSigns(judged.map(({ fault }) => fault?.sign)), [judged.length]);
  useEffect(() => void (done && !(retrying && mistakes.length > 0) && sumUp()), [done]);

  async function download(): Promise<void> {
    const pgn = annotated(
      await (await request(`/games/${id}/pgn`, {})).text(),
      positions,
      evaluations,
      judged,
    );
    const href = URL.createObjectURL(new Blob([pgn], { type: "application/x-chess-pgn" }));
    Object.assign(document.createElement("a"), {
      href,
      download: `parlor-${id}-annotated.pgn`,
    }).click();
    URL.revokeObjectURL(href);
  }

  return (
    <section className="analysis" aria-label="Analysis">
      {done && retrying && mistakes.length > 0 ? (
        <Retry
          review={review}
          mistakes={mistakes}
          moves={moves}
          onShow={onShow}
          onOverlay={onOverlay}
          onDone={() => setRetrying(false)}
        />
      ) : (
        <>
          <Graph
            evaluations={evaluations}
            judged={judged}
            plies={moves.length}
            shown={shown}
            onShow={onShow}
          />
          <Explorer key={shown} review={review} shown={shown} onOverlay={onOverlay} />
          {!done && (
            <progress aria-label="Analysing" max={positions.length} value={evaluations.length} />
          )}
          {done &&
            COLORS.map((color) => (
              <p key={color} className="accuracy">
                <span className="disc" data-color={color} role="img" aria-label={color} />
                <b>{accuracy(by(color))}%</b> <small>{tally(by(color))}</small>
              </p>
            ))}
          {done && (
            <div className="actions">
              <button
                type="button"
                className="quiet"
                disabled={mistakes.length === 0}
                onClick={() => setRetrying(true)}
              >
                Retry my mistakes
              </button>
              <button type="button" className="quiet" onClick={() => run(download)}>
                Annotated PGN
              </button>
            </div>
          )}
        </>
      )}
      <Problem>{review.error ?? error}</Problem>
    </section>
  );
}
