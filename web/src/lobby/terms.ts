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

export function describeTerms({
  mode,
  time_control,
  strikes,
  rated,
}: Omit<Terms, "origin">): string {
  const lenient = !strikes && mode !== "board";
  return [MODES[mode].name, describeClock(time_control), rated && "rated", lenient && "no strikes"]
    .filter(Boolean)
    .join(" · ");
}

export const describeChoice = (choice: GameChoice): string =>
  describeTerms({ ...choice, time_control: choice.clock });
