import { create } from "zustand";
import { createJSONStorage, persist } from "zustand/middleware";
import { useSettings } from "../settings/settings";

interface Attention {
  handsFree: boolean;
  /** Listening for nothing but "wake up". */
  asleep: boolean;
  muted: boolean;
}

/** It lasts through a reload of this tab, and no longer: an open microphone is asked for each time. */
export const useAttention = create<Attention>()(
  persist((): Attention => ({ handsFree: false, asleep: false, muted: false }), {
    name: "parlor.attention",
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export const attend = (changes: Partial<Attention>): void => void useAttention.setState(changes);

export function readsBack(): boolean {
  const { read_back, speaker } = useSettings.getState();
  const wanted =
    read_back === "always" || (read_back === "hands_free" && useAttention.getState().handsFree);
  return wanted && speaker !== "nobody";
}

/** Whether the player is going by ear, and so wants to hear what others would only see. */
export const isByEar = (): boolean =>
  useAttention.getState().handsFree || useSettings.getState().speaker === "screen_reader";

export const listenAllTheTime = (): void =>
  attend({ handsFree: true, asleep: false, muted: false });
