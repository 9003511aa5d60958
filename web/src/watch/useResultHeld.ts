import { useEffect, useRef, useState } from "react";
import type { Seen } from "./seen";

const HELD_MS = 3000;

/** `wanted`, except that a finished game stays for a moment before another takes its place. A new `source` cuts that short. */
export function useResultHeld<Showing extends { seen?: Seen }>(
  source: string,
  wanted: Showing,
): Showing {
  const last = useRef({ source, showing: wanted, endedAt: -Infinity });
  const [, wake] = useState(0);
  const { showing, endedAt } = last.current;
  const isAnother = wanted.seen?.game !== showing.seen?.game;
  const left =
    isAnother && source === last.current.source ? endedAt + HELD_MS - performance.now() : 0;
  if (left <= 0) {
    const since = isAnother || !showing.seen?.result ? performance.now() : endedAt;
    last.current = { source, showing: wanted, endedAt: wanted.seen?.result ? since : -Infinity };
  }
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => wake((count) => count + 1), left) : undefined;
    return () => clearTimeout(timer);
  });
  return last.current.showing;
}
