import { expect, it } from "vitest";
import { STEP_MS, Trail } from "./trail";

const FRAME_MS = 16;

it.each([1, 2, 3, 4, 5])(
  "shows an even walk when steps come up to 150 ms late (seed %i)",
  (seed) => {
    let state = seed;
    const random = () => {
      state = (state * 16807) % 2147483647;
      return (state % 1000) / 1000;
    };
    let latest = 0;
    const arrivals = Array.from({ length: 60 }, (_, n) => {
      const at = (n + 1) * STEP_MS;
      latest = Math.max(latest, at + 40 + 150 * random() + STEP_MS * random());
      return { step: { x: 0.3 * at, z: 0, heading: 90, at: at + 777_000 }, arrives: latest };
    });
    const trail = new Trail({ x: 0, z: 0, heading: 90 });
    const strides: number[] = [];
    for (let now = 0, x = 0; now < 7000; now += FRAME_MS) {
      while (arrivals[0] && arrivals[0].arrives <= now)
        trail.add(arrivals.shift()?.step as never, now);
      const place = trail.placeAt(now);
      if (now > 800) strides.push((place.x - x) / (0.3 * FRAME_MS));
      x = place.x;
    }
    expect(Math.min(...strides)).toBeGreaterThan(0.7);
    expect(Math.max(...strides)).toBeLessThan(1.3);
  },
);
