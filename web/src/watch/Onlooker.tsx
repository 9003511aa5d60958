import type { ReactNode } from "react";
import { describeTerms } from "../lobby/terms";
import { Board } from "../play/Board";
import { PlayerBar, useTicking } from "../play/PlayerBar";
import type { Color } from "../protocol";
import { ratingText } from "../standings/MemberLink";
import { clockOf, type Seen } from "./seen";

function Bar({ seen, color }: { seen: Seen; color: Color }) {
  const toMove = seen.clock_runs && seen.turn === color;
  const now = useTicking(toMove);
  const { name, rating } = seen[color];
  return (
    <PlayerBar
      color={color}
      yours={color === "white"}
      name={name}
      rating={rating && ratingText(rating)}
      clock={clockOf(seen, color, now)}
      toMove={toMove}
    />
  );
}

/** Somebody else's game on the 2D board. It goes inside a `.table`. */
export function Onlooker({ seen, children }: { seen: Seen; children?: ReactNode }) {
  return (
    <>
      <Bar seen={seen} color="black" />
      {seen.placement && (
        <Board
          placement={seen.placement}
          orientation="white"
          turn={seen.turn}
          lastMove={seen.last}
        />
      )}
      <Bar seen={seen} color="white" />
      <div className="card scoresheet">
        {seen.terms && <p className="terms">{describeTerms(seen.terms)}</p>}
        <p className="latest">
          {seen.result ??
            (seen.placement
              ? (seen.last?.name ?? "Waiting for a move")
              : "You are playing this game blindfold.")}
        </p>
        {children}
      </div>
    </>
  );
}
