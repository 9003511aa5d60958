import { beforeEach, expect, it, vi } from "vitest";
import { Speaker } from "./speaker";

const A_SENTENCE_MS = 800;
let said: string[];
let audible: boolean;
let trouble: string | null;
let speaker: Speaker;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  said = [];
  speaker = new Speaker(
    (text, onStart) => {
      if (text === "unsayable") return Promise.reject(new Error("No voice."));
      said.push(text);
      onStart();
      return new Promise((resolve) => setTimeout(resolve, A_SENTENCE_MS));
    },
    {
      onAudible: (now) => {
        audible = now;
      },
      onTrouble: (now) => {
        trouble = now;
      },
    },
  );
});

const wait = (ms: number) => vi.advanceTimersByTimeAsync(ms);

it("is audible until its echo has died, and leaves a gap between the parts of a reading", async () => {
  speaker.say(["one", "two"]);
  await wait(A_SENTENCE_MS + speaker.echo.lingers - 1);
  expect(audible).toBe(true);
  await wait(600);
  expect([audible, said]).toEqual([false, ["one"]]);
  await wait(200);
  expect([audible, said]).toEqual([true, ["one", "two"]]);
});

it("drops stale news for the newest, but says both of two that come together, once each", async () => {
  speaker.say(["old", "older"]);
  await wait(400);
  speaker.say(["move"]);
  speaker.say(["premove dropped"]);
  await wait(10_000);
  expect(said).toEqual(["old", "move", "premove dropped"]);
});

it.each([
  [true, ["one"]],
  [false, ["one", "one", "two"]],
])("after an interruption that was heeded: %s", async (heeded, expected) => {
  speaker.say(["one", "two"]);
  await wait(400);
  speaker.giveWay();
  expect(audible).toBe(false);
  speaker.resume(heeded);
  await wait(10_000);
  expect(said).toEqual(expected);
});

it("names only the words that it can have reached", async () => {
  speaker.say(["Resign this game? Say yes or no."]);
  await wait(350);
  expect(speaker.giveWay()).toBe("Resign this");
});

it("holds news while the player speaks, but not for ever", async () => {
  speaker.giveWay();
  speaker.say(["move"]);
  await wait(2900);
  expect(said).toEqual([]);
  await wait(200);
  expect(said).toEqual(["move"]);
});

it("leaves the microphone open when it cannot speak", async () => {
  speaker.say(["unsayable", "two"]);
  await wait(10_000);
  expect([audible, trouble, said]).toEqual([false, "No voice.", []]);
});
