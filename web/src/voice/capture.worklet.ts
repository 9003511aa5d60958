import { Resampler } from "./resampler";

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: typeof Capture): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

class Capture extends AudioWorkletProcessor {
  private readonly resampler = new Resampler(sampleRate, ({ buffer }) =>
    this.port.postMessage(buffer, [buffer]),
  );

  process(inputs: Float32Array[][]): boolean {
    const sound = inputs[0]?.[0];
    if (sound) this.resampler.add(sound);
    return true;
  }
}

registerProcessor("capture", Capture);
