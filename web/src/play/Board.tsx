import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { Key } from "@lichess-org/chessground/types";
import { useEffect, useRef, useState } from "react";
import type { Color } from "../protocol";
import type { Pointing } from "./pointing";
import { Squares } from "./Squares";

interface Props {
  placement: string;
  orientation: Color;
  turn?: Color;
  lastMove?: { uci: string; san: string } | null;
  arrows?: string[];
  /** Every piece is drawn alike. */
  discs?: boolean;
  pointing?: Pointing;
  /** Whose pieces can be moved, if not those at the bottom. */
  mover?: Color;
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
  discs,
  pointing,
  mover = orientation,
}: Props) {
  const element = useRef<HTMLDivElement>(null);
  const board = useRef<Api>(null);
  const latest = useRef(pointing);
  latest.current = pointing;
  const [selected, setSelected] = useState<string>();

  useEffect(() => {
    const onMove = (from: Key, to: Key) => latest.current?.onMove(from + to);
    const created = Chessground(element.current as HTMLElement, {
      fen: placement, // Or the pieces would glide in from where a game begins.
      orientation,
      animation: { duration: matchMedia("(prefers-reduced-motion)").matches ? 0 : 180 },
      drawable: { enabled: false },
      disableContextMenu: true,
      movable: { free: false, rookCastle: false, events: { after: onMove } },
      premovable: { events: { set: onMove, unset: () => latest.current?.onCancelPremove() } },
    });
    board.current = created;
    return () => created.destroy();
  }, []);

  const { legal, refusals, premove } = pointing ?? {};
  const [arrowList, legalList] = [arrows?.join(" "), legal?.join(" ")];
  const [uci, san] = [lastMove?.uci, lastMove?.san];
  const movable = pointing && mover;
  useEffect(() => {
    const api = board.current as Api;
    // The server keeps the premove, so the board is only shown it.
    api.state.premovable.current = premove ? squares(premove) : undefined;
    api.set({
      fen: placement,
      orientation,
      turnColor: turn,
      lastMove: uci ? squares(uci) : undefined,
      check: /[+#]/.test(san ?? "") && turn,
      movable: { color: movable, dests: destinations(legalList?.split(" ") ?? []) },
    });
    const shapes = (arrowList ? arrowList.split(" ") : []).map(squares);
    api.setAutoShapes(shapes.map(([orig, dest]) => ({ orig, dest, brush: "green" })));
  }, [placement, orientation, turn, uci, san, movable, legalList, premove, refusals, arrowList]);

  function press(square: string): void {
    board.current?.selectSquare(square as Key);
    setSelected(board.current?.state.selected);
  }

  return (
    <div
      className="board"
      data-pointing={pointing !== undefined}
      data-discs={discs}
      // Chessground remembers where the board is, and a notice above it may have moved it since.
      onPointerDownCapture={() => board.current?.state.dom.bounds.clear()}
    >
      <div ref={element} aria-hidden="true" />
      <Squares
        placement={placement}
        orientation={orientation}
        discs={discs}
        selected={selected}
        onPress={pointing && press}
      />
    </div>
  );
}
