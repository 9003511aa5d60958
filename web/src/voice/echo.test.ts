import { expect, it } from "vitest";
import { Echo } from "./echo";

const ROOM = -65;

/** Says a two-second sentence, and returns when it was interrupted, if it was. */
function sentence(echo: Echo, levelAt: (ms: number) => number): number | undefined {
  echo.begin(0);
  for (let ms = 0; ms < 2000; ms += 20) if (echo.hear(levelAt(ms), ms)) return ms;
  echo.spoken(2000);
  echo.end();
}

const loudspeaker = (delay: number) => (ms: number) =>
  ms < delay ? ROOM : -24 + 5 * Math.sin(ms / 40);

it.each([40, 300, 800])("is not interrupted by an echo %i ms late, and waits it out", (delay) => {
  const echo = new Echo();
  for (let again = 0; again < 12; again++)
    expect(sentence(echo, loudspeaker(delay))).toBeUndefined();
  expect(echo.lingers).toBeGreaterThan(delay + 200);
  expect(echo.lingers).toBeLessThan(delay + 400);
});

it("lets any voice in over headphones, and only a louder one over a loudspeaker", () => {
  const player = (level: number, under: (ms: number) => number) => (ms: number) =>
    ms >= 400 ? Math.max(level, under(ms)) : under(ms);
  const [headphones, room] = [new Echo(), new Echo()];
  sentence(headphones, () => ROOM);
  sentence(room, loudspeaker(100));
  expect(
    sentence(
      headphones,
      player(-35, () => ROOM),
    ),
  ).toBe(460);
  expect(sentence(room, player(-8, loudspeaker(100)))).toBe(460);
  expect(sentence(room, player(-20, loudspeaker(100)))).toBeUndefined();
});

it("is interrupted only once when the headphones are pulled out", () => {
  const echo = new Echo();
  sentence(echo, () => ROOM);
  expect(sentence(echo, loudspeaker(100))).toBeDefined();
  echo.mistaken();
  expect(sentence(echo, loudspeaker(100))).toBeUndefined();
});
