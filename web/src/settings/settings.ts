import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Preferences } from "../protocol";

/** These belong to a device, so they stay on it. The rest follow the account. */
interface OfThisDevice {
  recogniser: "club" | "browser";
  /** No audio may go to the club's Deepgram. */
  club_only: boolean;
  /** Empty for the system's default microphone. */
  device: string;
  /** Empty for whichever suits best. */
  voice: string;
  /** How a room is shown. */
  room: "3d" | "list";
}

export type Settings = Preferences & OfThisDevice;

const DEFAULTS: Settings = {
  recogniser: "club",
  club_only: false,
  device: "",
  voice: "",
  room: "3d",
  talk: "turn",
  pace: "normal",
  speaker: "parlor",
  rate: 1,
  files: "plain",
  verbosity: "full",
  read_back: "hands_free",
  warn_at_s: 30,
  sounds: "wood",
  vibrate: true,
  theme: "system",
  high_contrast: matchMedia("(prefers-contrast: more)").matches,
  board: "walnut",
  pieces: "classic",
  watchable_in_pools: true,
  level: 2,
  game: {
    mode: "easy",
    clock: { base_s: 600, increment_s: 0 },
    color: "random",
    strikes: true,
    rated: false,
    watchable: false,
    hints: false,
  },
};

export const useSettings = create<Settings>()(
  persist(() => DEFAULTS, { name: "parlor.settings", version: 2, migrate: () => DEFAULTS }),
);

export const change = (settings: Partial<Settings>): void => void useSettings.setState(settings);

export const portable = ({
  recogniser,
  club_only,
  device,
  voice,
  room,
  ...preferences
}: Settings): Preferences => preferences;
