import { create } from "zustand";
import type { Line } from "../protocol";
import { useSettings } from "../settings/settings";
import { aloud } from "./aloud";
import { readsBack } from "./attention";
import { mouth } from "./mouths";
import { Speaker } from "./speaker";

interface Announcements {
  /** The latest. Its number makes a repeat of the same words count as new. */
  told: { number: number; text: string; speech: string[] };
  speaking: boolean;
  trouble: string | null;
}

export const useAnnouncements = create<Announcements>(() => ({
  told: { number: 0, text: "", speech: [] },
  speaking: false,
  trouble: null,
}));

export const speaker = new Speaker(mouth, {
  onAudible: (speaking) => useAnnouncements.setState({ speaking }),
  onTrouble: (trouble) => useAnnouncements.setState({ trouble }),
});

let lastSaid: Line[] = [];

/** Everything that Parlor has to say, on any page, goes through here. */
export function tell(lines: Line[]): void {
  const wanted = lines.filter(({ kind }) => kind !== "read_back" || readsBack());
  const settings = useSettings.getState();
  const speech = wanted
    .filter(({ kind }) => kind !== "note")
    .map(({ text }) => aloud(text, settings));
  const text = wanted.map((line) => line.text).join(" ");
  useAnnouncements.setState(({ told }) => ({ told: { number: told.number + 1, text, speech } }));
  if (speech.length === 0) speaker.moveOn();
  else {
    lastSaid = wanted;
    if (settings.speaker !== "nobody")
      speaker.say(settings.speaker === "parlor" ? speech : [speech.join(" ")]);
  }
}

export const say = (...texts: string[]): void =>
  tell(texts.map((text) => ({ text, kind: "news" })));
export const sayAgain = (): void => tell(lastSaid);

useSettings.subscribe((now, before) => now.speaker !== before.speaker && speaker.stop());
