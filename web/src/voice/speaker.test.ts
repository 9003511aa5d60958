import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Speaker } from "./speaker";

interface Utterance {
  text: string;
  onstart: () => void;
  onend: () => void;
}

let spoken: Utterance[];
let audible: boolean;
let speaker: Speaker;
const latest = () => spoken.at(-1) as Utterance;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  spoken = [];
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal(
    "SpeechSynthesisUtterance",
    class {
      constructor(readonly text: string) {}
    },
  );
  vi.stubGlobal("speechSynthesis", {
    getVoices: () => [],
    cancel: () => {},
    speak: (utterance: Utterance) => {
      spoken.push(utterance);
      utterance.onstart();
    },
  });
  speaker = new Speaker(
    (now) => {
      audible = now;
    },
    () => {},
  );
});

afterEach(() => vi.useRealTimers());

it("counts as audible until its echo has died away", () => {
  speaker.say(["Knight to F three."]);
  latest().onend();
  vi.advanceTimersByTime(249);
  expect(audible).toBe(true);
  vi.advanceTimersByTime(1);
  expect(audible).toBe(false);
});

it("leaves a gap in a long reading, where the player can stop it", () => {
  speaker.say(["one", "two", "three"]);
  latest().onend();
  vi.advanceTimersByTime(950);
  latest().onend();
  vi.advanceTimersByTime(400);
  expect(audible).toBe(false);
  speaker.stop();
  vi.advanceTimersByTime(5000);
  expect(spoken.map(({ text }) => text)).toEqual(["one", "two"]);
});

it("drops stale speech for the newest, but keeps news that came together", () => {
  speaker.say(["one", "two"]);
  vi.advanceTimersByTime(600);
  speaker.say(["Taken back."]);
  speaker.say(["Knight to C three."]);
  latest().onend();
  vi.advanceTimersByTime(5000);
  expect(latest().text).toBe("Taken back. Knight to C three.");
});

it("opens the microphone again when a voice never reports its end", () => {
  speaker.say(["Check."]);
  vi.advanceTimersByTime(4000);
  expect(audible).toBe(false);
});
