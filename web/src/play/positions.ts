import { Chess, type Move, type Position, parseUci } from "chessops";
import { chessgroundDests } from "chessops/compat";
import { makeFen, parseFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import type { Pointing } from "./pointing";

// For the few places where there is no server to ask what is legal. They are loaded only when needed.

export const positionOf = (fen: string): Chess => Chess.fromSetup(parseFen(fen).unwrap()).unwrap();
export const fenOf = (position: Position): string => makeFen(position.toSetup());
export const sanOf = (position: Position, uci: string): string =>
  makeSan(position, parseUci(uci) as Move);

export function after(position: Chess, uci: string): Chess {
  const next = position.clone();
  next.play(parseUci(uci) as Move);
  return next;
}

export const legalIn = (position: Position): string[] =>
  [...chessgroundDests(position)].flatMap(([from, targets]) => targets.map((to) => from + to));

/** A pawn that is moved to the last rank by hand becomes a queen. */
export const completed = (position: Position, uci: string): string =>
  uci.length === 4 && position.isLegal(parseUci(`${uci}q`) as Move) ? `${uci}q` : uci;

/** For a board whose position the page holds, and which has no premoves. */
export const pointingIn = (
  position: Position,
  refusals: number,
  onMove: Pointing["onMove"],
): Pointing => ({
  legal: legalIn(position),
  premove: null,
  refusals,
  onMove,
  onCancelPremove() {},
});
