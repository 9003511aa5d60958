import type { WebGLRenderer } from "three";

const SLOW_FRAME_MS = 45;
const SLOW_FRAMES = 4;
const STILL_AFTER_MS = 700;
const COARSEST = 0.4;

/** A slow machine gets fewer pixels while things move, and all of them again when they stop. */
export class Sharpness {
  private inMotion = Infinity;
  private slow = 0;
  private movedAt = 0;

  constructor(private readonly renderer: WebGLRenderer) {}

  /** Whether the picture has to be drawn again. */
  adjust(moving: boolean, frameMs: number, now: number): boolean {
    const full = Math.min(2, devicePixelRatio);
    const ratio = this.renderer.getPixelRatio();
    if (moving) {
      this.movedAt = now;
      this.slow = frameMs > SLOW_FRAME_MS ? this.slow + 1 : 0;
    }
    if (this.slow >= SLOW_FRAMES) {
      this.inMotion = Math.max(COARSEST, 0.7 * ratio);
      this.slow = 0;
    }
    const wanted = now - this.movedAt > STILL_AFTER_MS ? full : Math.min(full, this.inMotion);
    if (wanted !== ratio) this.renderer.setPixelRatio(wanted);
    return wanted !== ratio;
  }
}
