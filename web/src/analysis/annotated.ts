import type { Chess } from "chessops";
import {
  ChildNode,
  makeComment,
  makePgn,
  type Node,
  type PgnNodeData,
  parsePgn,
} from "chessops/pgn";
import { sanOf } from "../play/positions";
import { type Evaluation, type Judged, mateIn } from "./review";

/** `pgn` with an evaluation after each move, a sign on each fault, and the better move as a variation. */
export function annotated(
  pgn: string,
  positions: Chess[],
  evaluations: Evaluation[],
  judged: Judged[],
): string {
  const [game] = parsePgn(pgn);
  if (!game) return pgn;
  let node: Node<PgnNodeData> = game.moves;
  for (const { ply, fault, best } of judged) {
    const [played, position, result] = [node.children[0], positions[ply], evaluations[ply + 1]];
    if (!played || !position || !result) break;
    const mate = mateIn(result);
    const evaluation = mate === undefined ? { pawns: result.score / 100 } : { mate };
    if (mate !== 0)
      played.data.comments = [...(played.data.comments ?? []), makeComment({ evaluation })];
    if (fault && best) {
      played.data.nags = [fault.nag];
      node.children.push(new ChildNode({ san: sanOf(position, best) }));
    }
    node = played;
  }
  game.headers.set("Annotator", "Stockfish");
  return makePgn(game);
}
