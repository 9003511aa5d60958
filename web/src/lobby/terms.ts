import type { Mode, Terms } from "../protocol";

export const MODES: Record<Mode, { name: string; summary: string }> = {
  easy: { name: "Easy", summary: "See the board, speak your moves" },
  blindfold: { name: "Blindfold", summary: "No board. Only your voice and memory" },
  board: { name: "Board", summary: "Speak, type or move the pieces" },
};

export function describeClock(clock: Terms["time_control"]): string {
  return clock ? `${Number((clock.base_s / 60).toFixed(2))}+${clock.increment_s}` : "No clock";
}

export function describeTerms({ mode, time_control, strikes }: Omit<Terms, "rated">): string {
  const parts = [MODES[mode].name, describeClock(time_control)];
  return [...parts, ...(strikes || mode === "board" ? [] : ["no strikes"])].join(" · ");
}
