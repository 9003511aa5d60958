/** Assumed until it has been measured. A Bluetooth loudspeaker can be nearly this late. */
const FIRST_DELAY_MS = 600;
const LONGEST_DELAY_MS = 1000;
const REVERBERATION_MS = 280;
/** By now the echo of a sentence has been heard at its usual strength, if there is one. */
const MEASURED_AFTER_MS = 1000;
/** A voice is judged against the echo from before it can have begun. */
const ONSET_MS = 300;
const ABOVE_ROOM_DB = 12;
const ABOVE_ECHO_DB = 8;
const QUIETEST_VOICE_DB = -52;
const FRAMES_OF_VOICE = 4;

/**
 * Tells a player who speaks over Parlor from Parlor's own voice coming back. It learns how loud and how
 * late that is from each sentence: with headphones any voice is the player's, and beside a loudspeaker
 * only a clearly louder one is. Levels are decibels below full scale, one for each 20 ms.
 */
export class Echo {
  private room = -60;
  private delay = FIRST_DELAY_MS;
  private usual?: number;
  private sentence?: { began: number; levels: [number, number][] };
  private loud = 0;
  private interrupter = -Infinity;

  /** How long after its last word Parlor may still be heard. */
  get lingers(): number {
    return this.delay + REVERBERATION_MS;
  }

  /** Nothing of the last long sentence came back, as with headphones. */
  get isAbsent(): boolean {
    return this.delay === 0;
  }

  begin(now: number): void {
    this.sentence = { began: now, levels: [] };
    this.loud = 0;
  }

  /** Whether this frame shows that somebody else is speaking. */
  hear(level: number, now: number): boolean {
    const { sentence } = this;
    // It drops at once and climbs slowly, so it follows the pauses and not the words.
    this.room = Math.min(level, this.room + (sentence ? 0.01 : 0.1));
    if (!sentence) return false;
    sentence.levels.push([now, level]);
    if (this.usual === undefined && now - sentence.began < MEASURED_AFTER_MS + ONSET_MS)
      return false;
    const echo = Math.max(this.usual ?? -Infinity, this.peak(now - ONSET_MS));
    const threshold = Math.max(echo + ABOVE_ECHO_DB, this.audible);
    this.loud = level > threshold ? this.loud + 1 : Math.max(0, this.loud - 1);
    if (this.loud < FRAMES_OF_VOICE) return false;
    this.interrupter = this.peak(now);
    this.sentence = undefined;
    return true;
  }

  /** The last word has been said, but is still on its way. */
  spoken(now: number): void {
    const { sentence } = this;
    if (!sentence?.levels.length || now - sentence.began < MEASURED_AFTER_MS) return;
    const peak = this.peak(now);
    const first = sentence.levels.find(([, level]) => level > Math.max(this.audible, peak - 20));
    this.usual = peak;
    // A chime may come before the voice, so a late line is believed to be late for a while.
    const measured = first ? Math.min(LONGEST_DELAY_MS, first[0] - sentence.began) : 0;
    this.delay = first ? Math.max(measured, this.delay * 0.8) : 0;
  }

  end(): void {
    this.sentence = undefined;
  }

  /** What interrupted was not meant for Parlor, so nothing as loud may do it again. */
  mistaken(): void {
    this.usual = Math.max(this.usual ?? -Infinity, this.interrupter);
    this.delay = Math.max(this.delay, FIRST_DELAY_MS);
  }

  private get audible(): number {
    return Math.max(QUIETEST_VOICE_DB, this.room + ABOVE_ROOM_DB);
  }

  private peak(until: number): number {
    const levels = this.sentence?.levels ?? [];
    return levels.reduce(
      (most, [at, level]) => (at <= until ? Math.max(most, level) : most),
      -Infinity,
    );
  }
}
