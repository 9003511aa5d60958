import type { Place } from "../protocol";

export const STEP_MS = 125;
/** A step, the server's gathering of steps, and a line whose delay varies by 150 ms. */
const BEHIND_MS = 2 * STEP_MS + 170;

const CATCHING_UP = 0.08;

export const turnTowards = (from: number, to: number, share: number): number =>
  from + (((((to - from) % 360) + 540) % 360) - 180) * share;

/** Somebody else's walk. It is shown a little late, by their own clock, so that it is even however the steps arrive. */
export class Trail {
  private steps: (Place & { at: number })[] = [];
  /** From their clock to ours, by the quickest step so far. */
  private offset = Infinity;
  /** The offset in use, which follows that one slowly so that the pace never jumps. */
  private shown = { offset: Infinity, at: 0 };

  constructor(private rest: Place) {}

  add(step: Place & { at: number }, now: number): void {
    const last = this.steps.at(-1);
    const isStill =
      !last || step.at <= last.at || last.at + this.shown.offset + BEHIND_MS < now - 2 * STEP_MS;
    if (isStill) {
      this.steps = [];
      this.offset = now - step.at;
      this.shown = { offset: this.offset, at: now };
    }
    if (isStill || step.at - last.at > 3 * STEP_MS)
      this.steps.push({ ...this.rest, at: step.at - STEP_MS });
    // It may creep upwards, or one early step would make all later ones late.
    this.offset = Math.min(this.offset + 0.5, now - step.at);
    this.steps = [...this.steps.slice(-20), step];
    this.rest = step;
  }

  placeAt(now: number): Place {
    const { shown } = this;
    const most = CATCHING_UP * Math.max(0, now - shown.at);
    if (this.steps.length > 0)
      this.shown = {
        offset: Math.min(shown.offset + most, Math.max(shown.offset - most, this.offset)),
        at: now,
      };
    const at = now - this.shown.offset - BEHIND_MS;
    const next = this.steps.findIndex((step) => step.at > at);
    const [from, to] = [this.steps[next - 1], this.steps[next]];
    if (!from || !to) return to ?? this.rest;
    const share = (at - from.at) / (to.at - from.at);
    return {
      x: from.x + (to.x - from.x) * share,
      z: from.z + (to.z - from.z) * share,
      heading: turnTowards(from.heading, to.heading, share),
    };
  }
}
