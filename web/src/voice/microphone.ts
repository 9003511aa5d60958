import { create } from "zustand";
import { useSettings } from "../settings/settings";
import { say, sayAgain } from "./announcer";
import { isByEar } from "./attention";
import captureUrl from "./capture.worklet?worker&url";

const PROBLEMS = {
  insecure:
    "Browsers give a page the microphone only over HTTPS. Ask the host to start Parlor with --lan. You can still type.",
  denied:
    "The microphone is blocked. Allow it from the icon in the address bar, then try again. You can still type.",
  missing: "No microphone was found. Plug one in and try again. You can still type.",
  failed: "The microphone would not start; another program may have it. You can still type.",
  silent:
    "The microphone is on but silent. Check its mute switch, or choose another in Settings. You can still type.",
  taken: "A call or another program has the microphone. Parlor listens again when it is free.",
  asleep: "The browser has paused sound for this page. Tap anywhere to wake it.",
} as const;
const SILENT_FRAMES = 200;
/** Even a quiet room is louder than this. */
const SILENCE_DB = -90;
/** Above the hiss that a browser adds to a muted microphone while the page is playing something. */
const A_SOUND_DB = -55;

type Status = "off" | "asking" | "on" | keyof typeof PROBLEMS;

export const useMicrophone = create<{ status: Status }>(() => ({ status: "off" }));
export const problemWith = (status: Status): string | undefined =>
  (PROBLEMS as Partial<Record<Status, string>>)[status];

function setStatus(status: Status): void {
  const problem = status !== useMicrophone.getState().status && problemWith(status);
  useMicrophone.setState({ status });
  if (problem && isByEar() && status !== "taken") say(problem);
}

/** The one microphone. It is open for as long as anything is listening to it. */
class Microphone {
  /** Of the latest frame, below full scale. */
  decibels = SILENCE_DB;
  private readonly listeners = new Set<(frame: ArrayBuffer) => void>();
  private close?: () => void;
  private attempt = 0;

  /** From 0 to 1, as the ear would judge it. */
  get level(): number {
    return Math.max(0, 1 + (this.decibels + 10) / 50);
  }

  listen(onFrame: (frame: ArrayBuffer) => void): () => void {
    this.listeners.add(onFrame);
    if (useMicrophone.getState().status === "off") void this.open();
    return () => {
      this.listeners.delete(onFrame);
      // Not at once: the next page may want it, and some browsers would ask the player again.
      setTimeout(() => this.listeners.size === 0 && this.shut(), 1000);
    };
  }

  async open(): Promise<void> {
    this.shut();
    if (this.listeners.size === 0) return;
    if (!navigator.mediaDevices) return setStatus("insecure");
    const attempt = this.attempt;
    setStatus("asking");
    try {
      const stream = await this.chosenDevice();
      const stop = () => {
        for (const track of stream.getTracks()) track.stop();
      };
      if (attempt !== this.attempt) return stop();
      const context = new AudioContext({ latencyHint: "interactive" });
      this.close = () => {
        stop();
        context.onstatechange = null;
        void context.close();
      };
      await this.capture(stream, context);
    } catch (error) {
      const name = (error as Error).name;
      if (attempt !== this.attempt) return;
      setStatus(
        name === "NotAllowedError" ? "denied" : name === "NotFoundError" ? "missing" : "failed",
      );
    }
  }

  private async chosenDevice(): Promise<MediaStream> {
    // The recogniser was trained on real noise, and the browser's filters would only blur consonants.
    const audio = {
      channelCount: 1,
      echoCancellation: true,
      noiseSuppression: false,
      autoGainControl: false,
    };
    const exact = useSettings.getState().device;
    const anyDevice = () => navigator.mediaDevices.getUserMedia({ audio });
    if (!exact) return anyDevice();
    return navigator.mediaDevices
      .getUserMedia({ audio: { ...audio, deviceId: { exact } } })
      .catch((error: Error) =>
        error.name === "NotAllowedError" ? Promise.reject(error) : anyDevice(),
      );
  }

  private async capture(stream: MediaStream, context: AudioContext): Promise<void> {
    await context.audioWorklet.addModule(captureUrl);
    const node = new AudioWorkletNode(context, "capture", {
      channelCount: 1,
      channelCountMode: "explicit",
    });
    context.createMediaStreamSource(stream).connect(node).connect(context.destination);
    let framesUntilSilent = SILENT_FRAMES;
    node.port.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => {
      const samples = new Int16Array(data);
      const power = samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length;
      this.decibels = Math.max(SILENCE_DB, 10 * Math.log10(power / 2 ** 30));
      if (framesUntilSilent === SILENT_FRAMES) setStatus("on");
      // Some headsets send true silence between words, so one sound is proof for good.
      if (this.decibels > SILENCE_DB && framesUntilSilent !== Infinity) {
        framesUntilSilent = this.decibels > A_SOUND_DB ? Infinity : SILENT_FRAMES;
        setStatus("on");
      }
      if (--framesUntilSilent === 0) setStatus("silent");
      for (const listener of this.listeners) listener(data);
    };
    // A phone call takes the microphone, and may leave the sound asleep when it gives it back.
    for (const track of stream.getTracks()) {
      track.onended = () => void this.open();
      track.onmute = () => setStatus("taken");
      track.onunmute = () => void this.open().then(sayAgain);
    }
    const followContext = () => {
      if (context.state === "running") {
        setStatus(framesUntilSilent === SILENT_FRAMES ? "asking" : "on");
        return;
      }
      setStatus("asleep");
      for (const gesture of ["click", "keydown"]) {
        addEventListener(gesture, () => context.state !== "closed" && context.resume(), {
          once: true,
        });
      }
    };
    context.onstatechange = followContext;
    followContext();
  }

  private shut(): void {
    this.attempt++;
    this.close?.();
    this.close = undefined;
    this.decibels = SILENCE_DB;
    setStatus("off");
  }
}

export const microphone = new Microphone();

useSettings.subscribe((now, before) => now.device !== before.device && void microphone.open());
