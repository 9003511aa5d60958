import { type KeyboardEvent, useRef, useState } from "react";
import type { Color } from "../protocol";
import { useSettings } from "../settings/settings";
import { aloud } from "../voice/aloud";
import { say } from "../voice/announcer";
import { colorOf, nameOf, piecesIn, squareAt } from "./placement";

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];
const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  placement: string;
  orientation: Color;
  discs?: boolean;
  selected?: string;
  onPress?: (square: string) => void;
}

/** The board for a keyboard and a screen reader. It lies unseen over the drawn one, and is one tab stop. */
export function Squares({ placement, orientation, discs, selected, onPress }: Props) {
  const table = useRef<HTMLTableElement>(null);
  const [[row, column], setFocus] = useState([6, 4]);
  const settings = useSettings();
  const pieces = piecesIn(placement);
  const square = (down: number, across: number) =>
    orientation === "white" ? squareAt(across, 7 - down) : squareAt(7 - across, down);
  function describe(name: string): string {
    const letter = pieces.get(name);
    return `${name}, ${letter ? `${colorOf(letter)} ${discs ? "disc" : nameOf(letter)}` : "empty"}`;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const within = (line: number) => Math.min(7, Math.max(0, line));
    const next: [number, number] = [within(row + step[0]), within(column + step[1])];
    table.current?.querySelectorAll("button")[8 * next[0] + next[1]]?.focus();
    if (settings.speaker === "parlor") say(describe(square(...next)));
  }

  return (
    <table
      ref={table}
      className="squares"
      // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table is the usual host of a grid.
      role="grid"
      aria-label="Chess board"
      onKeyDown={onKeyDown}
    >
      <tbody>
        {EIGHT.map((down) => (
          <tr key={down}>
            {EIGHT.map((across) => (
              <td key={across}>
                <button
                  type="button"
                  tabIndex={down === row && across === column ? 0 : -1}
                  aria-label={aloud(describe(square(down, across)), settings)}
                  aria-pressed={square(down, across) === selected || undefined}
                  onFocus={() => setFocus([down, across])}
                  onClick={() => onPress?.(square(down, across))}
                />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
