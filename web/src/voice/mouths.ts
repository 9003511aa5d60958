import { request } from "../infra/api";
import { useSettings } from "../settings/settings";
import { output } from "../sound/context";

export const BUILT_IN = "built-in";
export const BLOCKED = "The browser needs one tap before it will speak.";
export const LOST = "Connection lost. Reconnecting.";
const MADE_WITHIN_MS = 8000;
const START_WITHIN_MS = 1500;
const READER_MS_A_LETTER = 55;

/** Says `text`, and settles when that is over. It fails with a sentence that is fit to show. */
export type Mouth = (text: string, onStart: () => void, stop: AbortSignal) => Promise<void>;

let browserFailed = false;

export const browserVoices = (): SpeechSynthesisVoice[] =>
  window.speechSynthesis?.getVoices().filter((voice) => voice.lang.startsWith("en")) ?? [];
browserVoices(); // The first call only sets them loading.

function chosenVoice(): SpeechSynthesisVoice | undefined {
  const { voice } = useSettings.getState();
  if (voice === BUILT_IN || browserFailed) return undefined;
  // Unless one is asked for, only a voice on the device: it starts sooner, and sends the game to nobody.
  const local = browserVoices().filter((one) => one.localService);
  return (
    browserVoices().find((one) => one.voiceURI === voice) ??
    local.find((one) => one.default) ??
    local.find((one) => /en.(US|GB)/.test(one.lang)) ??
    local[0]
  );
}

const browser =
  (voice: SpeechSynthesisVoice): Mouth =>
  (text, onStart, stop) =>
    new Promise((resolve, reject) => {
      const { rate } = useSettings.getState();
      const utterance = Object.assign(new SpeechSynthesisUtterance(text), {
        voice,
        rate,
        lang: voice.lang,
      });
      const end = (then: () => void) => {
        clearTimeout(timer);
        utterance.onstart = utterance.onend = utterance.onerror = null;
        then();
      };
      const fallBack = () => {
        browserFailed = true;
        speechSynthesis.cancel();
        resolve(builtIn(text, onStart, stop));
      };
      let timer = setTimeout(end, START_WITHIN_MS, fallBack);
      utterance.onstart = () => {
        clearTimeout(timer);
        // Some voices never report their end, and that must not leave the microphone shut.
        timer = setTimeout(end, 2000 + (150 * text.length) / rate, resolve);
        onStart();
      };
      utterance.onend = () => end(resolve);
      utterance.onerror = ({ error }) =>
        end(
          error === "not-allowed"
            ? () => reject(new Error(BLOCKED))
            : /interrupted|canceled/.test(error)
              ? resolve
              : fallBack,
        );
      stop.addEventListener("abort", () => end(() => speechSynthesis.cancel()));
      speechSynthesis.speak(utterance);
    });

async function synthesise(text: string, stop = new AbortController().signal): Promise<Blob> {
  const body = JSON.stringify({ text, rate: useSettings.getState().rate });
  const headers = { "content-type": "application/json" };
  const signal = AbortSignal.any([stop, AbortSignal.timeout(MADE_WITHIN_MS)]);
  return (await request("/speech", { method: "POST", body, headers, signal })).blob();
}

/** Made ahead, since the server that would make it is what has been lost. */
let lost: Promise<Blob | undefined> | undefined;

const builtIn: Mouth = async (text, onStart, stop) => {
  const wave = (text === LOST && (await lost)) || (await synthesise(text, stop));
  lost ??= synthesise(LOST).catch(() => undefined);
  const context = output();
  const buffer = await context.decodeAudioData(await wave.arrayBuffer());
  if (stop.aborted) return;
  if (context.state !== "running") throw new Error(BLOCKED);
  const sound = new AudioBufferSourceNode(context, { buffer });
  sound.connect(context.destination);
  sound.start();
  onStart();
  stop.addEventListener("abort", () => sound.stop());
  await new Promise((resolve) => sound.addEventListener("ended", resolve));
};

/** A screen reader does not say when it is speaking, so the microphone goes by the length of the text. */
const screenReader: Mouth = (text, onStart) => {
  onStart();
  const ms = (READER_MS_A_LETTER * text.length) / useSettings.getState().rate;
  return new Promise((resolve) => setTimeout(resolve, ms));
};

export const mouth: Mouth = (...speech) => {
  if (useSettings.getState().speaker === "screen_reader") return screenReader(...speech);
  const voice = chosenVoice();
  return (voice ? browser(voice) : builtIn)(...speech);
};
