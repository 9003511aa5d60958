import { describe, expect, it } from "vitest";
import { RATE, Resampler } from "./resampler";

function resampledTone(hertz: number, deviceRate: number): number[] {
  const out: number[] = [];
  const resampler = new Resampler(deviceRate, (frame) => out.push(...frame));
  for (let start = 0; start < deviceRate; start += 128) {
    const time = (n: number) => (start + n) / deviceRate;
    resampler.add(
      Float32Array.from({ length: 128 }, (_, n) => 0.5 * Math.sin(2 * Math.PI * hertz * time(n))),
    );
  }
  return out.map((sample) => sample / 32_767);
}

const peak = (sound: number[]) => Math.max(...sound.map(Math.abs));

describe.each([8000, 16_000, 44_100, 48_000, 96_000])("a device at %i Hz", (rate) => {
  it("keeps a voice's pitch, volume and length", () => {
    const sound = resampledTone(1010, rate);
    const rises = sound.filter((sample, n) => sample >= 0 && (sound[n - 1] ?? 0) < 0).length;
    expect(Math.abs(sound.length - RATE)).toBeLessThanOrEqual(320);
    expect(Math.abs((rises * RATE) / sound.length - 1010)).toBeLessThan(2);
    expect(peak(sound)).toBeCloseTo(0.5, 1);
  });
});

it.each([44_100, 48_000, 96_000])("does not fold hiss down into speech at %i Hz", (rate) => {
  expect(peak(resampledTone(11_000, rate))).toBeLessThan(0.005);
});
