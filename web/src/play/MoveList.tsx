import { Cpu, Globe, Keyboard, Mic, MousePointer2 } from "lucide-react";
import { useEffect, useRef } from "react";
import type { PlayedMove } from "../protocol";

const INPUTS = {
  voice: [Mic, "Spoken"],
  typed: [Keyboard, "Typed"],
  pointer: [MousePointer2, "Moved by hand"],
  lichess: [Globe, "Made on lichess"],
  engine: [Cpu, "The computer’s move"],
} as const;

interface Props {
  moves: (Pick<PlayedMove, "san"> & Partial<PlayedMove>)[];
  /** An analysis's marks, by ply. */
  signs?: (string | undefined)[];
  /** How many plies were played before the first of `moves`. */
  firstPly?: number;
  /** How many plies are on the board. */
  shown: number;
  /** Given only in a replay. */
  onShow?: (plies: number) => void;
  withWords?: boolean;
}

export function MoveList({ moves, signs, firstPly = 0, shown, onShow, withWords }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const row = list.current?.children[Math.max(0, (shown - 1) >> 1)] as HTMLElement | undefined;
    if (row) list.current?.scrollTo({ top: row.offsetTop - list.current.clientHeight / 2 });
  }, [shown]);

  function cell(ply: number) {
    const move = moves[ply];
    if (!move) return <span />;
    const [Icon, how] = move.input ? INPUTS[move.input] : [];
    return (
      <button
        type="button"
        disabled={!onShow}
        aria-current={ply + 1 === shown}
        onClick={() => onShow?.(ply + 1)}
      >
        <span>
          {move.san}
          <b className="danger">{signs?.[ply]}</b>
        </span>
        {onShow && Icon && <Icon role="img" aria-label={how} />}
        {withWords && move.words && <q>{move.words}</q>}
      </button>
    );
  }

  if (moves.length === 0) return <p className="moves empty">No moves yet</p>;
  const whitePlies = Array.from(
    { length: (moves.length + (firstPly % 2) + 1) >> 1 },
    (_, row) => 2 * row - (firstPly % 2),
  );
  return (
    <ol ref={list} className="moves" aria-label="Moves" tabIndex={onShow ? undefined : 0}>
      {whitePlies.map((ply) => (
        <li key={ply} data-number={(firstPly + ply) / 2 + 1}>
          {cell(ply)}
          {cell(ply + 1)}
        </li>
      ))}
    </ol>
  );
}
