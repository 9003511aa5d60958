import { Chess, type Move, makeUci } from "chessops";
import { parseSan } from "chessops/san";
import { after, fenOf } from "../play/positions";

export interface Puzzle {
  game: { pgn: string };
  puzzle: { id: string; rating: number; solution: string[] };
}

export interface Step {
  position: Chess;
  /** The move that led to it, and from where. */
  last?: { uci: string; fen: string };
}

export const stepAfter = ({ position }: Step, uci: string): Step => ({
  position: after(position, uci),
  last: { uci, fen: fenOf(position) },
});

export const startOf = ({ game }: Puzzle): Step =>
  game.pgn
    .split(" ")
    .reduce<Step>((step, san) => stepAfter(step, makeUci(parseSan(step.position, san) as Move)), {
      position: Chess.default(),
    });

/** By where they lead, since castling has two spellings. Any mate will do. */
export function isRight(position: Chess, tried: string, solution: string): boolean {
  const result = after(position, tried);
  return result.isCheckmate() || fenOf(result) === fenOf(after(position, solution));
}
