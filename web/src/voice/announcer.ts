import { create } from "zustand";
import type { Line } from "../protocol";
import { useSettings } from "../settings/settings";
import { aloud } from "./aloud";
import { readsBack } from "./attention";
import { mouth } from "./mouths";
import { Speaker, TOGETHER_MS } from "./speaker";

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

/** After this long, an addition is shown by itself. */
const STILL_NEWS_MS = 8000;

let latest: Line[] = [];
let toldAt = 0;
/** The latest that was more than a note. */
let lastSaid: Line[] = [];

/** Everything that Parlor has to say, on any page, goes through here. */
export function tell(lines: Line[], when: "say" | "add" = "say"): void {
  const wanted = lines.filter(({ kind }) => kind !== "read_back" || readsBack());
  const settings = useSettings.getState();
  const spoken = (some: Line[]) =>
    some.filter(({ kind }) => kind !== "note").map(({ text }) => aloud(text, settings));
  const speech = spoken(wanted);
  // The same words twice running are two answers, however soon.
  const isMore =
    performance.now() - toldAt < (when === "add" ? STILL_NEWS_MS : TOGETHER_MS) &&
    wanted[0]?.text !== latest[0]?.text;
  latest = isMore ? [...latest, ...wanted] : wanted;
  if (!isMore) toldAt = performance.now();
  const text = latest.map((line) => line.text).join(" ");
  const number = useAnnouncements.getState().told.number + 1;
  useAnnouncements.setState({
    told: { number, text, speech: spoken(when === "add" ? wanted : latest) },
  });
  if (speech.length === 0) speaker.moveOn();
  else {
    lastSaid = latest;
    if (settings.speaker !== "nobody")
      speaker[when](settings.speaker === "parlor" ? speech : [speech.join(" ")]);
  }
}

export const say = (...texts: string[]): void =>
  tell(texts.map((text) => ({ text, kind: "news" })));
export const sayAfterwards = (...texts: string[]): void =>
  tell(
    texts.map((text) => ({ text, kind: "news" })),
    "add",
  );
export const sayAgain = (): void => tell(lastSaid);

useSettings.subscribe((now, before) => now.speaker !== before.speaker && speaker.stop());
