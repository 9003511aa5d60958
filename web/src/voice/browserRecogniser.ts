import type { Transcript } from "../protocol";

const Recognition: typeof SpeechRecognition | undefined =
  globalThis.SpeechRecognition ?? globalThis.webkitSpeechRecognition;
const MAX_TEXT = 200;
/** For browsers that give every result a confidence of zero: enough to play, too little to strike. */
const UNSTATED_CONFIDENCE = 0.8;

export const hasBrowserRecogniser = Recognition !== undefined;
export const BROWSER_PRIVACY =
  "Your audio then goes to the browser’s maker (Google, for Chrome), and only the words reach the club. It is slower and less accurate.";

/** The Web Speech API, listening between `start` and `stop`. */
export class BrowserRecogniser {
  private recognition?: SpeechRecognition;
  private wanted = false;

  constructor(
    private readonly onTranscript: (transcript: Transcript) => void,
    private readonly onFailure: (reason: string) => void,
  ) {}

  start(): void {
    this.stop(false);
    if (!Recognition) {
      this.onFailure("not-supported");
      return;
    }
    const recognition = Object.assign(new Recognition(), { lang: "en-US", interimResults: true });
    recognition.onresult = ({ results }) => {
      const pieces = Array.from(results);
      const text = pieces.map((piece) => piece[0]?.transcript).join(" ");
      this.onTranscript({
        type: "transcript",
        text: text.length > MAX_TEXT ? "…" : text,
        final: pieces.every((piece) => piece.isFinal),
        confidence: Math.min(
          1,
          ...pieces.map((piece) => piece[0]?.confidence || UNSTATED_CONFIDENCE),
        ),
      });
    };
    recognition.onerror = ({ error }) => {
      if (error === "no-speech" || error === "aborted") return;
      this.stop(false);
      this.onFailure(error);
    };
    // It stops by itself after each utterance, and after a silence.
    recognition.onend = () => this.wanted && this.start();
    this.recognition = recognition;
    this.wanted = true;
    recognition.start();
  }

  /** Unless the player has `finished`, a result that is still on its way is thrown away. */
  stop(finished: boolean): void {
    this.wanted = false;
    if (!this.recognition) return;
    if (finished) {
      this.recognition.stop();
      return;
    }
    this.recognition.onresult = this.recognition.onend = this.recognition.onerror = null;
    this.recognition.abort();
    this.recognition = undefined;
  }
}
