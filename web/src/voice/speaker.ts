import { Echo } from "./echo";
import type { Mouth } from "./mouths";

/** Between the parts of a long reading the microphone opens, so that the player can get a word in. */
const GAP_MS = 700;
/** News that comes this close together is one announcement, not a newer one. */
export const TOGETHER_MS = 250;
const LONGEST_HOLD_MS = 3000;
/** Faster than any voice at its usual rate. */
const LETTERS_A_MS = 0.025;
const LETTERS_IN_THE_AIR = 60;

interface Reports {
  onAudible(audible: boolean): void;
  onTrouble(trouble: string | null): void;
}

/** Parlor's voice: what it says next, and when it gives way to the player. */
export class Speaker {
  readonly echo = new Echo();
  private parts: string[] = [];
  private current?: { text: string; began: number; stop: AbortController; over: boolean };
  private timer?: ReturnType<typeof setTimeout>;
  private saidAt = -Infinity;
  private runOn = 0;
  /** While the player is speaking: whether what is waiting came after they began. */
  private waiting?: { isNew: boolean };

  constructor(
    private readonly mouth: Mouth,
    private readonly reports: Reports,
  ) {}

  /** The newest news replaces whatever is still being said. */
  say(parts: string[]): void {
    if (parts.length === 0) return;
    if (this.isFresh && (this.current || this.waiting)) {
      this.parts.push(...parts);
      this.runOn = this.parts.length - parts.length + 1;
      if (this.current?.over) this.next();
      return;
    }
    this.parts = parts.slice();
    this.runOn = 0;
    this.saidAt = performance.now();
    if (!this.waiting) this.next();
    else {
      // Speaking shuts the microphone, and the rest of a half-said move could be another move.
      this.waiting.isNew = true;
      this.after(LONGEST_HOLD_MS, () => this.resume());
    }
  }

  /** Without cutting short what is being said. */
  add(parts: string[]): void {
    if (this.current || this.parts.length > 0) this.parts.push(...parts);
    else this.say(parts);
  }

  /** What was last said has been overtaken by events. */
  moveOn(): void {
    if (!this.isFresh) this.stop();
  }

  stop(): void {
    this.parts = [];
    if (this.current && !this.current.over) this.finish();
  }

  /** The player has begun to speak. Returns the words of Parlor's that may be mixed in with theirs. */
  giveWay(rate = 1): string {
    const { current } = this;
    clearTimeout(this.timer);
    this.waiting ??= { isNew: false };
    if (!current) return "";
    if (!current.over) this.parts.unshift(current.text);
    this.fallSilent();
    if (current.over && this.echo.isAbsent) return "";
    const reached = current.over
      ? current.text.length
      : (performance.now() - current.began) * LETTERS_A_MS * rate;
    const end = Math.min(current.text.length, Math.ceil(reached));
    return (
      current.text.slice(Math.max(0, end - LETTERS_IN_THE_AIR), end) +
      current.text.slice(end).split(" ")[0]
    );
  }

  /** They have stopped. If it was Parlor that they were speaking to, what it was saying is dropped. */
  resume(heeded = false): void {
    if (!this.waiting) return;
    if (heeded && !this.waiting.isNew) this.parts = [];
    this.waiting = undefined;
    this.next();
  }

  get isWaiting(): boolean {
    return this.waiting !== undefined;
  }

  private get isFresh(): boolean {
    return performance.now() - this.saidAt < TOGETHER_MS;
  }

  private next(): void {
    const text = this.parts.shift();
    if (text === undefined) return;
    clearTimeout(this.timer);
    this.current?.stop.abort();
    const current = { text, began: performance.now(), stop: new AbortController(), over: false };
    this.current = current;
    this.reports.onAudible(true);
    const onStart = () => {
      current.began = performance.now();
      this.echo.begin(current.began);
      this.reports.onTrouble(null);
    };
    const { signal } = current.stop;
    this.mouth(text, onStart, signal).then(
      () => {
        if (signal.aborted) return;
        this.echo.spoken(performance.now());
        if (this.runOn-- > 0 && this.parts.length > 0) this.next();
        else this.finish();
      },
      (error: Error) => {
        if (signal.aborted) return;
        this.reports.onTrouble(error.message);
        this.parts = [];
        this.fallSilent();
      },
    );
  }

  private finish(): void {
    if (!this.current) return;
    this.current.over = true;
    this.current.stop.abort();
    this.after(this.echo.lingers, () => {
      this.fallSilent();
      this.after(GAP_MS, () => this.next());
    });
  }

  private fallSilent(): void {
    this.current?.stop.abort();
    this.current = undefined;
    this.echo.end();
    this.reports.onAudible(false);
  }

  private after(ms: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
