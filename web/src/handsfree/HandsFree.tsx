import { Ear, EarOff } from "lucide-react";
import { useOutage } from "../infra/outage";
import { useOccupation } from "../play/session";
import { useWakeLock } from "../play/useWakeLock";
import { say } from "../voice/announcer";
import { attend, listenAllTheTime, useAttention } from "../voice/attention";
import { Capsule } from "../voice/Capsule";
import { useErrands } from "../voice/errands";
import { useListener } from "../voice/voice";
import { CLUB_ERRANDS } from "./clubErrands";
import { useConcierge, useExpectation } from "./concierge";

export function turnOnHandsFree(): void {
  listenAllTheTime();
  say("Hands-free is on. Ask for a game, or for help.");
}

/** In the masthead for as long as Parlor listens all the time, so that nobody forgets that it does. */
export function HandsFreeLamp() {
  const { handsFree, asleep } = useAttention();
  if (!handsFree) return null;
  return (
    <button
      type="button"
      className="lamp"
      data-asleep={asleep}
      onClick={() => attend({ handsFree: false, asleep: false })}
    >
      {asleep ? <EarOff /> : <Ear />}
      <bdi>{asleep ? "Asleep" : "Listening"}</bdi>
      <span className="unseen">. Turn hands-free off</span>
    </button>
  );
}

function Bar() {
  useWakeLock();
  const { concierge, wantsReply } = useConcierge();
  const listener = useListener(({ voice }) => voice);
  if (!concierge || listener !== concierge.voice) return null;
  return (
    <aside className="dock hands-free" aria-label="Hands-free">
      <Capsule
        voice={concierge.voice}
        prompt={wantsReply ? "Say yes or no" : "Say “play blindfold, ten minutes”"}
      />
    </aside>
  );
}

export function HandsFree() {
  const handsFree = useAttention((attention) => attention.handsFree);
  const playing = useOccupation(({ session }) => session !== undefined);
  useErrands(playing ? {} : CLUB_ERRANDS, 0);
  useExpectation({});
  useOutage(Boolean(useConcierge(({ lost }) => lost)) && !playing);
  return handsFree ? <Bar /> : null;
}
