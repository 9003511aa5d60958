import { useEffect } from "react";
import { create } from "zustand";

const ASK_EVERY_MS = { atFirst: 300, later: 2000 };
/** Long enough for a restart, or for another node to take over. */
const AT_FIRST_MS = 15_000;
const PATIENCE_MS = 4000;

export const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** What a proxy says of a club that is down, and a node of one that is changing over. */
export const isOutage = (status: number): boolean => status >= 502 && status <= 504;

const isAnswering = () =>
  fetch("/health", { cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) }).then(
    ({ status }) => !isOutage(status),
    () => false,
  );

let asking: Promise<void> | undefined;

async function keepAsking(): Promise<void> {
  const began = performance.now();
  while (!(await isAnswering()))
    await pause(ASK_EVERY_MS[performance.now() - began < AT_FIRST_MS ? "atFirst" : "later"]);
  asking = undefined;
}

/** Settles once the club answers. All who wait share one request at a time. */
export function clubAnswers(): Promise<void> {
  asking ??= keepAsking();
  return asking;
}

/** How many parts of the page are waiting for the club. */
export const useWaitingParts = create(() => 0);

/** While `lost`, the page says that it is reconnecting. */
export function useOutage(lost: boolean): void {
  useEffect(() => {
    if (!lost) return;
    useWaitingParts.setState((count) => count + 1);
    return () => useWaitingParts.setState((count) => count - 1);
  }, [lost]);
}
