import { useEffect } from "react";
import { useDebounce } from "use-debounce";
import { useOccupation } from "../play/session";
import { say, sayAfterwards, useAnnouncements } from "../voice/announcer";
import { isByEar } from "../voice/attention";
import { LOST } from "../voice/mouths";
import { useWaitingParts } from "./outage";

/** A gap that is shorter than this is not worth a word. */
const NOTICED_AFTER_MS = 400;

const useLost = () =>
  useDebounce(
    useWaitingParts((count) => count > 0),
    NOTICED_AFTER_MS,
  )[0];

export function Offline() {
  return useLost() && <p className="offline">Connection lost. Reconnecting…</p>;
}

/** To whoever is playing or going by ear. A game that is back has said where it stands already. */
export function useOutageAloud(): void {
  const lost = useLost();
  useEffect(() => {
    if (!lost) return;
    if (isByEar() || useOccupation.getState().session) sayAfterwards(LOST);
    return () => {
      if (useAnnouncements.getState().told.text.endsWith(LOST)) say("Connected again.");
    };
  }, [lost]);
}
