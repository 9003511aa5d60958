import type { Color, Sight } from "../protocol";

/** A sight, and when it came by `performance.now()`. Its clocks were right then. */
export type Seen = Sight & { receivedAt: number };

export const seenNow = (sight: Sight): Seen => ({ ...sight, receivedAt: performance.now() });

export function clockOf(seen: Seen, color: Color, now: number): number | null {
  const left = seen[color].clock_ms;
  return left !== null && seen.clock_runs && seen.turn === color
    ? Math.max(0, left - (now - seen.receivedAt))
    : left;
}

/** What an onlooker who is listening should be told of the change. */
export function commentary(seen: Seen, before: Seen | undefined): string[] {
  const isNew = seen.game !== before?.game;
  const moved = seen.last && (isNew || seen.placement !== before.placement);
  const mover = seen.turn === "white" ? "Black" : "White";
  const parts = [
    isNew && `${seen.white.name} has white, against ${seen.black.name}.`,
    !isNew && seen.ply < before.ply
      ? "A move was taken back."
      : moved && `${mover}: ${seen.last?.name}.`,
    seen.result !== before?.result && seen.result,
  ];
  const text = parts.filter(Boolean).join(" ");
  return text ? [text] : [];
}
