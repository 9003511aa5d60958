import { Undo2 } from "lucide-react";
import { useEffect, useState } from "react";
import { after, completed, fenOf, legalIn, sanOf } from "../play/positions";
import type { Overlay } from "../play/Replay";
import { describeScore, type Evaluation } from "./review";
import type { Review } from "./useReview";

/** What the engine makes of the position shown, or of a line that the player tries from it. */
export function Explorer({
  review,
  shown,
  onOverlay,
}: {
  review: Review;
  shown: number;
  onOverlay: (overlay: Overlay) => void;
}) {
  const { engine, positions, evaluations, judged } = review;
  const [line, setLine] = useState<{ uci: string; san: string }[]>([]);
  const [tried, setTried] = useState<{ fen: string; evaluation: Evaluation }>();
  const position = line.reduce(
    (from, { uci }) => after(from, uci),
    positions[shown] as (typeof positions)[0],
  );
  const fen = fenOf(position);
  const evaluation =
    line.length === 0 ? evaluations[shown] : tried?.fen === fen ? tried.evaluation : undefined;
  const { fault, best: better } = (line.length === 0 && judged[shown - 1]) || {};
  const before = positions[shown - 1];
  const arrow = fault ? better : evaluation?.best;

  useEffect(() => {
    if (line.length > 0)
      engine?.evaluate(position).then(
        (found) => setTried({ fen, evaluation: found }),
        () => {},
      );
  }, [fen]);
  useEffect(() => {
    const onMove = (pointed: string) => {
      const uci = completed(position, pointed);
      setLine([...line, { uci, san: sanOf(position, uci) }]);
    };
    onOverlay({
      ...(line.length > 0 && { placement: fen, turn: position.turn, lastMove: line.at(-1) }),
      arrows: arrow ? [arrow] : [],
      mover: position.turn,
      pointing: {
        legal: legalIn(position),
        premove: null,
        refusals: 0,
        onMove,
        onCancelPremove: () => {},
      },
    });
  }, [fen, arrow]);

  return (
    <div className="verdict">
      <b>{evaluation ? describeScore(evaluation) : "…"}</b>
      {line.length > 0 ? (
        <>
          <span>{line.map(({ san }) => san).join(" ")}</span>
          <button
            type="button"
            className="quiet"
            aria-label="Undo your move"
            onClick={() => setLine(line.slice(0, -1))}
          >
            <Undo2 />
          </button>
        </>
      ) : fault && before && better ? (
        <span data-fault={fault.name}>
          {fault.name[0] === "i" ? "An" : "A"} {fault.name}. {sanOf(before, better)} was better.
        </span>
      ) : (
        <small>Move a piece to try a line.</small>
      )}
    </div>
  );
}
