export const RATE = 16_000;
export const FRAME_SAMPLES = 320;
const REACH = 16;
const PHASES = 64;

/** Turns a device's sound, at any rate, into 20 ms frames of 16-bit samples at 16 kHz. */
export class Resampler {
  private readonly step: number;
  private readonly taps: number;
  private readonly kernels: Float32Array[];
  private pending = new Float32Array(0);
  private position = 0;
  private frame = new Int16Array(FRAME_SAMPLES);
  private filled = 0;

  constructor(
    deviceRate: number,
    private readonly onFrame: (frame: Int16Array<ArrayBuffer>) => void,
  ) {
    this.step = deviceRate / RATE;
    // A windowed sinc. Without it, hiss above 8 kHz would fold down onto the consonants.
    const cutoff = 0.94 / Math.max(1, this.step);
    const half = Math.ceil(REACH * Math.max(1, this.step));
    this.taps = 2 * half;
    this.kernels = Array.from({ length: PHASES }, (_, phase) =>
      Float32Array.from({ length: this.taps }, (_, tap) => {
        const x = Math.PI * (tap - half + 1 - phase / PHASES);
        return x === 0 ? cutoff : (Math.sin(cutoff * x) / x) * (0.5 + 0.5 * Math.cos(x / half));
      }),
    );
  }

  add(sound: Float32Array): void {
    const input = new Float32Array(this.pending.length + sound.length);
    input.set(this.pending);
    input.set(sound, this.pending.length);
    for (; this.position + this.taps <= input.length; this.position += this.step) {
      const start = Math.floor(this.position);
      const kernel = this.kernels[Math.floor((this.position - start) * PHASES)] as Float32Array;
      let sample = 0;
      for (let tap = 0; tap < this.taps; tap++) {
        sample += (kernel[tap] as number) * (input[start + tap] as number);
      }
      this.push(sample);
    }
    const used = Math.floor(this.position);
    this.pending = input.subarray(used);
    this.position -= used;
  }

  private push(sample: number): void {
    this.frame[this.filled++] = Math.round(32_767 * Math.max(-1, Math.min(1, sample)));
    if (this.filled < FRAME_SAMPLES) return;
    this.onFrame(this.frame);
    this.frame = new Int16Array(FRAME_SAMPLES);
    this.filled = 0;
  }
}
