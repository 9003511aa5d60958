import { useSettings } from "../settings/settings";
import { output } from "./context";

/** Each is a few notes, as semitones and seconds. All are over before Parlor's first word is. */
const TUNES = {
  move: [[-12, 0]],
  capture: [
    [-7, 0],
    [-17, 0.05],
  ],
  check: [
    [13, 0],
    [13, 0.07],
    [13, 0.14],
  ],
  turn: [
    [0, 0],
    [7, 0.08],
  ],
  question: [
    [2, 0],
    [5, 0.06],
    [11, 0.12],
  ],
  refusal: [
    [-5, 0],
    [-11, 0.1],
  ],
  end: [
    [7, 0],
    [4, 0.07],
    [0, 0.14],
  ],
} satisfies Record<string, [number, number][]>;

interface Timbre {
  wave: OscillatorType;
  hertz: number;
  /** Each overtone's pitch and loudness against the note's own. */
  partials: [number, number][];
  seconds: number;
  /** Where the pitch has fallen to when the note ends. */
  fall: number;
}

const PACKS = {
  wood: {
    wave: "triangle",
    hertz: 560,
    partials: [
      [1, 0.22],
      [2.76, 0.08],
      [5.4, 0.03],
    ],
    seconds: 0.07,
    fall: 0.7,
  },
  bells: {
    wave: "sine",
    hertz: 880,
    partials: [
      [1, 0.13],
      [2, 0.04],
      [3.01, 0.02],
    ],
    seconds: 0.3,
    fall: 1,
  },
  arcade: { wave: "square", hertz: 440, partials: [[1, 0.06]], seconds: 0.11, fall: 1 },
} satisfies Record<string, Timbre>;

export type Cue = keyof typeof TUNES;
/** Metres to the listener's right, and behind them. */
export type Whence = { right: number; behind: number };

export const cueFor = (san: string): Cue =>
  /[+#]/.test(san) ? "check" : san.includes("x") ? "capture" : "move";

export function play(cue: Cue, whence?: Whence, after = 0): void {
  const { sounds } = useSettings.getState();
  if (sounds === "off") return;
  const context = output();
  // A sleeping context would save them all up.
  if (context.state !== "running") return;
  const { wave, hertz, partials, seconds, fall }: Timbre = PACKS[sounds];
  const place =
    whence &&
    new PannerNode(context, {
      positionX: whence.right,
      positionZ: whence.behind,
      refDistance: 1.2,
      rolloffFactor: 1.5,
    });
  place?.connect(context.destination);
  for (const [semitones, delay] of TUNES[cue]) {
    for (const [overtone, gain] of partials) {
      const start = context.currentTime + after + delay;
      const frequency = hertz * overtone * 2 ** (semitones / 12);
      const tone = new OscillatorNode(context, { type: wave, frequency });
      const volume = new GainNode(context);
      tone.frequency
        .setValueAtTime(frequency, start)
        .exponentialRampToValueAtTime(frequency * fall, start + seconds);
      volume.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(0.001, start + seconds);
      tone.connect(volume).connect(place ?? context.destination);
      tone.start(start);
      tone.stop(start + seconds);
    }
  }
}

export function buzz(): void {
  // A browser refuses, and complains, until the page has been touched.
  if (useSettings.getState().vibrate && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(80);
}
