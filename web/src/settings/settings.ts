import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { GameChoice, SetPace } from "../protocol";

export interface Settings {
  talk: "turn" | "hold";
  pace: SetPace["pace"];
  recogniser: "club" | "browser";
  /** Empty for the system's default microphone. */
  device: string;
  speak: boolean;
  /** Zero for no warning. */
  warn_at_s: number;
  theme: "system" | "light" | "dark";
  game: GameChoice;
}

export const useSettings = create<Settings>()(
  persist(
    (): Settings => ({
      talk: "turn",
      pace: "normal",
      recogniser: "club",
      device: "",
      speak: true,
      warn_at_s: 30,
      theme: "system",
      game: {
        mode: "easy",
        clock: { base_s: 600, increment_s: 0 },
        color: "random",
        strikes: true,
        rated: false,
      },
    }),
    { name: "parlor.settings", version: 1 },
  ),
);

export const change = (settings: Partial<Settings>): void => void useSettings.setState(settings);
