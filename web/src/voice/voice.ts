import { create, createStore } from "zustand";
import type { Caption, Recogniser, VoiceNews, VoiceRequest } from "../protocol";
import { useSettings } from "../settings/settings";
import { play } from "../sound/cues";
import { sayAfterwards, speaker, tell, useAnnouncements } from "./announcer";
import { readsBack, useAttention } from "./attention";
import { BrowserRecogniser } from "./browserRecogniser";
import { refuse, run } from "./errands";
import { microphone } from "./microphone";

/** How long the capsule stays green or red. */
const VERDICT_MS = 1800;
/** The frames from just before an interruption was noticed, which hold its first sound. */
const LEAD_IN = 22;
const NOTICED_WITHIN_MS = 800;
const SAY_IT_AGAIN = "I could not hear you over my own voice. Please say that again.";

export interface VoiceState {
  /** The server wants to hear this player. */
  live: boolean;
  /** Audio is really being sent: live, not muted, and Parlor is not speaking. */
  open: boolean;
  held: boolean;
  caption: Omit<Caption, "type">;
  recogniser: Omit<Recogniser, "type">;
  browserFailure: string | null;
}

interface Outlet {
  send(request: VoiceRequest): boolean;
  sendAudio(frame: ArrayBuffer): boolean;
}

/** Who gets the microphone when several want it. */
export const RANK = { club: 0, game: 1, question: 2, exercise: 3 };
const IDLE = { state: "idle", words: "" } as const;

const claims = new Map<Voice, number>();
/** The one socket that the player's voice goes to. */
export const useListener = create<{ voice?: Voice }>(() => ({}));

/** The player's speech on one socket, which never overlaps Parlor's own. */
export class Voice {
  readonly store = createStore<VoiceState>(() => ({
    live: false,
    open: false,
    held: false,
    caption: IDLE,
    recogniser: { status: "ready", detail: "" },
    browserFailure: null,
  }));
  private readonly browser = new BrowserRecogniser(
    (transcript) => this.outlet.send(transcript),
    (browserFailure) => this.set({ browserFailure }),
  );
  private readonly unfollow = [
    useSettings.subscribe((now, before) =>
      this.followSettings(now.recogniser !== before.recogniser),
    ),
    useAttention.subscribe(() => this.followSettings()),
    useListener.subscribe(() => this.set({})),
    useAnnouncements.subscribe((now, before) => {
      if (now.speaking === before.speaking) return;
      // A result that the browser still owes may not arrive over Parlor's own speech.
      if (now.speaking) this.browser.stop(false);
      this.set({});
    }),
  ];
  private releaseMicrophone?: () => void;
  private verdictTimer?: number;
  /** Set from an interruption until the server has said what it was. */
  private interrupted?: number;
  private overAQuestion = false;
  private frameLost = false;
  private unsent: ArrayBuffer[] = [];

  constructor(private readonly outlet: Outlet) {}

  /** Asks for the microphone, which is then kept so that no prompt interrupts a game. */
  wantMicrophone(wanted: boolean, rank = RANK.game): void {
    if (wanted) {
      claims.set(this, rank);
      this.releaseMicrophone ??= microphone.listen((frame) => this.onFrame(frame));
    } else {
      claims.delete(this);
      this.releaseMicrophone?.();
      this.releaseMicrophone = undefined;
    }
    const voice = [...claims].sort((one, two) => one[1] - two[1]).at(-1)?.[0];
    if (voice !== useListener.getState().voice) useListener.setState({ voice });
  }

  connected(isConnected: boolean): void {
    this.set({ live: false, caption: IDLE });
    // Audio waits for `live`, so the server knows where it may go before any arrives.
    if (isConnected) this.followSettings();
  }

  receive(news: VoiceNews): void {
    if (news.type === "microphone") this.set({ live: news.live });
    else if (news.type === "recogniser") this.set({ recogniser: news });
    else if (news.type === "caption") this.show(news);
    else if (news.type === "tell") tell(news.lines, news.afterwards ? "add" : "say");
    else if (news.type === "errand") void run(news);
    else refuse(news.reason);
  }

  hold(held: boolean): void {
    if (held) speaker.stop();
    this.set({ held }, !held);
  }

  close(): void {
    this.wantMicrophone(false);
    this.set({ live: false });
    for (const unfollow of this.unfollow) unfollow();
    this.browser.stop(false);
  }

  private get wouldListen(): boolean {
    const { live, held } = this.store.getState();
    const { muted, handsFree } = useAttention.getState();
    const unprompted = handsFree || useSettings.getState().talk === "turn";
    return live && useListener.getState().voice === this && !muted && (unprompted || held);
  }

  private show(caption: Caption): void {
    const isVerdict = ({ state }: VoiceState["caption"]) =>
      state === "confirmed" || state === "refused";
    if (caption.state === "listening" || caption.state === "working") {
      clearTimeout(this.interrupted);
      if (this.store.getState().open && !speaker.isWaiting) speaker.giveWay();
    } else {
      const heeded = isVerdict(caption) || caption.words !== "";
      // The server drops an answer that is among the question's own words, since it may be their echo.
      const dropped = !heeded && this.interrupted !== undefined && this.overAQuestion;
      this.carryOn(heeded);
      if (dropped) sayAfterwards(SAY_IT_AGAIN);
    }
    if (caption.state === "refused") play("refusal");
    if (isVerdict(this.store.getState().caption) && !caption.words && caption.state !== "refused")
      return;
    clearTimeout(this.verdictTimer);
    this.set({ caption });
    if (isVerdict(caption))
      this.verdictTimer = window.setTimeout(() => this.set({ caption: IDLE }), VERDICT_MS);
  }

  private carryOn(heeded: boolean): void {
    if (this.interrupted && !heeded) speaker.echo.mistaken();
    clearTimeout(this.interrupted);
    this.interrupted = undefined;
    speaker.resume(heeded);
  }

  private onFrame(frame: ArrayBuffer): void {
    if (useListener.getState().voice !== this) return;
    const spokenOver = speaker.echo.hear(microphone.decibels, performance.now());
    this.unsent = [...this.unsent.slice(-LEAD_IN), frame];
    const { recogniser, rate } = useSettings.getState();
    if (spokenOver && this.wouldListen) {
      if (recogniser === "browser") speaker.stop();
      else {
        const text = speaker.giveWay(rate);
        const { told } = useAnnouncements.getState();
        this.overAQuestion =
          text !== "" && told.text.includes("?") && !told.text.endsWith(SAY_IT_AGAIN);
        this.outlet.send({ type: "spoke_over", text });
        this.interrupted = window.setTimeout(() => this.carryOn(false), NOTICED_WITHIN_MS);
      }
    } else if (this.store.getState().open) this.unsent = [frame];
    if (!this.store.getState().open || recogniser !== "club") return;
    // Speech with a hole in it could be another move, so the server must start afresh.
    if (this.frameLost) this.outlet.send({ type: "audio_stopped", finished: false });
    this.frameLost = !this.unsent.splice(0).every((one) => this.outlet.sendAudio(one));
  }

  private followSettings(afresh = false): void {
    const { handsFree, asleep } = useAttention.getState();
    const { pace, club_only } = useSettings.getState();
    const manner = {
      type: "manner",
      pace,
      hands_free: handsFree,
      asleep,
      read_back: readsBack(),
      private: club_only,
    } as const;
    this.outlet.send(manner);
    const { live } = this.store.getState();
    if (afresh) this.set({ live: false, browserFailure: null });
    this.set({ live });
  }

  private set(changes: Partial<VoiceState>, finished = false): void {
    const wasOpen = this.store.getState().open;
    this.store.setState(changes);
    const open = this.wouldListen && !useAnnouncements.getState().speaking;
    if (open === wasOpen) return;
    this.store.setState({ open });
    if (!open) {
      this.browser.stop(finished);
      this.outlet.send({ type: "audio_stopped", finished });
      if (!finished) speaker.resume();
    } else if (useSettings.getState().recogniser === "browser") this.browser.start();
  }
}
