import { useEffect, useReducer, useRef } from "react";
import type { Bygone } from "../protocol";
import type { Seen } from "./seen";

const HELD_MS = 3000;
/** A result that is slower than this is not waited for. */
const AWAITED_MS = 6000;
const REASON_UNKNOWN = "Game over";

interface Picture {
  seen?: Seen;
  /** The game before, from a source that moves on first and learns the result afterwards. */
  previous?: Bygone | null;
}

export interface Held<Showing> {
  showing: Showing;
  /** Set once its game has ended. */
  until?: number;
}

/** What to show at `now`: `wanted`, except that a finished game stays for a moment first. */
export function hold<Showing extends Picture>(
  { showing, until }: Held<Showing>,
  wanted: Showing,
  now: number,
): Held<Showing> {
  const { seen } = showing;
  const { previous } = wanted;
  const fresh = { showing: wanted, until: wanted.seen?.result ? now + HELD_MS : undefined };
  if (!seen) return fresh;
  if (seen.game === wanted.seen?.game) return seen.result ? { showing: wanted, until } : fresh;
  const isNews = !seen.result || (seen.result === REASON_UNKNOWN && previous?.result);
  if (seen.game === previous?.game && isNews) {
    const ended = { ...seen, clock_runs: false, result: previous.result ?? REASON_UNKNOWN };
    const ms = previous.result ? HELD_MS : AWAITED_MS;
    return { showing: { ...showing, seen: ended }, until: now + ms };
  }
  return until !== undefined && now < until ? { showing, until } : fresh;
}

/** A new `source` is shown at once. */
export function useResultHeld<Showing extends Picture>(source: unknown, wanted: Showing): Showing {
  const last = useRef<{ source: unknown; held: Held<Showing> }>(undefined);
  const [, wake] = useReducer((count) => count + 1, 0);
  const before = last.current && last.current.source === source ? last.current.held : undefined;
  const held = hold(
    before ?? { showing: { ...wanted, seen: undefined } },
    wanted,
    performance.now(),
  );
  last.current = { source, held };
  useEffect(() => {
    if (held.showing === wanted) return;
    const timer = setTimeout(wake, (held.until ?? 0) - performance.now());
    return () => clearTimeout(timer);
  });
  return held.showing;
}
