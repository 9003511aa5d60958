import { useSettings } from "../settings/settings";

let context: AudioContext | undefined;

/** A wooden piece being set down on felt. */
export function knock(): void {
  if (!useSettings.getState().speak) return;
  context ??= new AudioContext();
  const now = context.currentTime;
  const tone = new OscillatorNode(context, { type: "triangle", frequency: 330 });
  const volume = new GainNode(context, { gain: 0.2 });
  tone.frequency.exponentialRampToValueAtTime(110, now + 0.04);
  volume.gain.exponentialRampToValueAtTime(0.001, now + 0.05);
  tone.connect(volume).connect(context.destination);
  tone.start(now);
  tone.stop(now + 0.05);
}
