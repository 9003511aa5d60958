import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { useEffect, useRef } from "react";
import type { Color, PlayedMove } from "../protocol";

export interface Pointing {
  /** Empty on the opponent's turn, when a move becomes a premove. */
  legal: string[];
  ply: number;
  /** Changes when a piece that was moved must go back. */
  refusals: number;
  onMove: (uci: string) => void;
  onPremoveDropped: () => void;
}

interface Props {
  placement: string;
  orientation: Color;
  turn?: Color;
  lastMove?: PlayedMove;
  arrows?: string[];
  pointing?: Pointing;
}

const squares = (uci: string) => [uci.slice(0, 2), uci.slice(2, 4)] as [Key, Key];

function destinations(legal: string[]): Map<Key, Key[]> {
  const found = new Map<Key, Key[]>();
  for (const [from, to] of legal.map(squares)) found.set(from, [...(found.get(from) ?? []), to]);
  return found;
}

export function Board({
  placement,
  orientation,
  turn = "white",
  lastMove,
  arrows,
  pointing,
}: Props) {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Api>(null);
  const latest = useRef(pointing);
  latest.current = pointing;

  useEffect(() => {
    const created = Chessground(element.current as HTMLElement, {
      animation: { duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 180 },
      drawable: { enabled: false },
      disableContextMenu: true,
      movable: {
        free: false,
        rookCastle: false,
        events: { after: (from, to) => latest.current?.onMove(from + to) },
      },
    });
    board.current = created;
    return () => created.destroy();
  }, []);

  const { legal, refusals } = pointing ?? {};
  const arrowList = arrows?.join(" ");
  useEffect(() => {
    const api = board.current as Api;
    api.set({
      fen: placement,
      orientation,
      turnColor: turn,
      lastMove: lastMove && squares(lastMove.uci),
      check: /[+#]/.test(lastMove?.san ?? "") && turn,
      movable: { color: legal && orientation, dests: destinations(legal ?? []) },
    });
    const shapes = (arrowList ? arrowList.split(" ") : []).map(squares);
    api.setAutoShapes(shapes.map(([orig, dest]) => ({ orig, dest, brush: "green" })));
  }, [placement, orientation, turn, lastMove, legal, refusals, arrowList]);

  // A premove belongs to the next ply: it is tried after the opponent's move, and dies on a takeback.
  const ply = pointing?.ply;
  const plyBefore = useRef(ply);
  useEffect(() => {
    const api = board.current as Api;
    const next = plyBefore.current !== undefined && ply === plyBefore.current + 1;
    plyBefore.current = ply;
    if (!api.state.premovable.current || (next && api.state.turnColor !== api.state.orientation))
      return;
    if (next && api.playPremove()) return;
    api.cancelPremove();
    latest.current?.onPremoveDropped();
  }, [ply]);

  return (
    <div
      className="board"
      data-pointing={pointing !== undefined}
      // Chessground remembers where the board is, and a notice above it may have moved it since.
      onPointerDownCapture={() => board.current?.state.dom.bounds.clear()}
    >
      <div ref={element} role="img" aria-label="Chess board" />
    </div>
  );
}
