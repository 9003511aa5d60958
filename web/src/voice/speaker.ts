/** Long enough for a room's echo of the last word to die away. */
const ECHO_MS = 250;
/** Between the parts of a long reading the microphone opens, so that the player can get a word in. */
const GAP_MS = 700;
/** News that comes this close together is one announcement, not a newer one. */
const TOGETHER_MS = 250;
const START_WITHIN_MS = 1500;

export type Trouble = "blocked" | "voiceless" | null;

/** Parlor's voice. It says when it is audible, so that the microphone never hears it as a player. */
export class Speaker {
  private parts: string[] = [];
  private current?: SpeechSynthesisUtterance;
  private timer?: number;
  private saidAt = -Infinity;

  constructor(
    private readonly onAudible: (audible: boolean) => void,
    private readonly onTrouble: (trouble: Trouble) => void,
  ) {}

  /** The newest news replaces whatever is still being said. */
  say(parts: string[]): void {
    if (parts.length === 0) return;
    if (!window.speechSynthesis) {
      this.onTrouble("voiceless");
      return;
    }
    const together = performance.now() - this.saidAt < TOGETHER_MS && this.current;
    const [first, ...rest] = parts;
    this.parts = together ? [`${together.text} ${first}`, ...rest] : parts.slice();
    this.saidAt = performance.now();
    this.next();
  }

  stop(): void {
    this.parts = [];
    if (this.current) this.finish();
  }

  private next(): void {
    const text = this.parts.shift();
    if (text === undefined) return;
    this.silence();
    const utterance = new SpeechSynthesisUtterance(text);
    const english = speechSynthesis.getVoices().filter((voice) => voice.lang.startsWith("en"));
    // A voice on the device starts sooner, and sends the game to nobody.
    const local = english.filter((voice) => voice.localService);
    const voice =
      local.find((one) => one.default) ?? local.find((one) => /en.(US|GB)/.test(one.lang));
    if (voice) utterance.voice = voice;
    utterance.lang = voice?.lang ?? "en";
    utterance.onstart = () => {
      this.onTrouble(null);
      // Some voices never report their end, and that must not leave the microphone shut.
      this.after(2000 + 150 * text.length, () => this.finish());
    };
    utterance.onend = () => this.finish();
    utterance.onerror = ({ error }) => {
      this.onTrouble(error === "not-allowed" ? "blocked" : english.length ? null : "voiceless");
      this.parts = [];
      this.finish(0);
    };
    this.current = utterance;
    this.onAudible(true);
    this.after(START_WITHIN_MS, () => this.stop());
    speechSynthesis.speak(utterance);
  }

  private finish(echo = ECHO_MS): void {
    this.silence();
    this.after(echo, () => {
      this.onAudible(false);
      this.after(GAP_MS, () => this.next());
    });
  }

  private silence(): void {
    if (!this.current) return;
    this.current.onstart = this.current.onend = this.current.onerror = null;
    this.current = undefined;
    speechSynthesis.cancel();
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(then, ms);
  }
}
