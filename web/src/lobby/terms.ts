import type { GameChoice, Mode, Terms } from "../protocol";

export const MODES: Record<Mode, { name: string; summary: string }> = {
  easy: { name: "Easy", summary: "See the board, speak your moves" },
  blindfold: { name: "Blindfold", summary: "No board. Only your voice and memory" },
  board: { name: "Board", summary: "Speak, type or move the pieces" },
};

export function describeClock(clock: Terms["time_control"]): string {
  return clock ? `${Number((clock.base_s / 60).toFixed(2))}+${clock.increment_s}` : "No clock";
}

export const MODE_OPTIONS = (Object.keys(MODES) as Mode[]).map(
  (mode) => [mode, MODES[mode].name] as const,
);

export const describeTerms = ({ time_control, ...terms }: Terms): string =>
  terms.origin === "real_board"
    ? `Real board · ${describeClock(time_control)}`
    : terms.lichess
      ? `lichess · ${MODES[terms.mode].name} · ${describeClock(time_control)}`
      : describeChoice({ ...terms, clock: time_control, color: "random" });

/** Of what is left out, nothing is said. */
export type Outline = Pick<GameChoice, "mode" | "clock"> & Partial<GameChoice>;

function extras({ mode, rated, strikes = true, watchable, hints }: Outline): string[] {
  const found = [
    rated && "rated",
    !strikes && mode !== "board" && "no strikes",
    watchable && "open to watch",
    hints && !rated && "hints",
  ];
  return found.filter((extra) => typeof extra === "string");
}

export const describeChoice = (choice: Outline): string =>
  [MODES[choice.mode].name, describeClock(choice.clock), ...extras(choice)].join(" · ");

export function sayChoice(choice: Outline): string {
  const { clock } = choice;
  const minutes =
    clock &&
    `${Number((clock.base_s / 60).toFixed(2))} ${clock.base_s === 60 ? "minute" : "minutes"}`;
  const time = clock?.increment_s
    ? `${minutes} plus ${clock.increment_s} seconds`
    : (minutes ?? "no clock");
  return [choice.mode, time, ...extras(choice)].join(", ");
}
