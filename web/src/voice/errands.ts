import { useEffect, useRef } from "react";
import type { Command, Errand } from "../protocol";
import { change, useSettings } from "../settings/settings";
import { play } from "../sound/cues";
import { say, sayAgain, speaker } from "./announcer";
import { attend } from "./attention";

/** One that returns false leaves the errand to those that were there before it. */
export type Runners = Partial<Record<Command, (errand: Errand) => unknown>>;

export const RATES = { least: 0.5, most: 3, step: 0.25 };

function changeRate(steps: number): void {
  // The rate is then only how long the microphone stays shut, and the reader would be heard in it.
  if (useSettings.getState().speaker === "screen_reader") {
    say("Your screen reader sets the speed.");
    return;
  }
  const wanted = useSettings.getState().rate + steps * RATES.step;
  const rate = Math.min(RATES.most, Math.max(RATES.least, wanted));
  change({ rate });
  say(rate === wanted ? "Like this." : "This is as far as it goes.");
}

const everywhere: Runners = {
  stop: () => speaker.stop(),
  again: sayAgain,
  repeat_last: sayAgain,
  faster: () => changeRate(1),
  slower: () => changeRate(-1),
  sleep: () => {
    attend({ asleep: true });
    say("Asleep. Wake up are the words that bring me back.");
  },
  wake: () => {
    attend({ asleep: false });
    say("Listening.");
  },
};

const offers: { runners: { current: Runners }; rank: number }[] = [];

/** While the component is there, it carries these out. Of two that could, the higher rank does. */
export function useErrands(runners: Runners, rank = 1): void {
  const latest = useRef(runners);
  latest.current = runners;
  useEffect(() => {
    const offer = { runners: latest, rank };
    offers.unshift(offer);
    return () => void offers.splice(offers.indexOf(offer), 1);
  }, [rank]);
}

export function refuse(reason: string): void {
  play("refusal");
  say(reason);
}

export async function run(errand: Errand): Promise<void> {
  const ranked = offers
    .toSorted((one, two) => two.rank - one.rank)
    .map(({ runners }) => runners.current);
  try {
    for (const runners of [...ranked, everywhere]) {
      const runner = runners[errand.command];
      if (runner && (await runner(errand)) !== false) return;
    }
    refuse("That cannot be done here.");
  } catch (error) {
    refuse((error as Error).message);
  }
}
