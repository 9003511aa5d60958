import type { ReactNode } from "react";
import { useStore } from "zustand";
import { change, useSettings } from "../settings/settings";
import { sayAgain, useAnnouncements } from "./announcer";
import { BROWSER_PRIVACY, hasBrowserRecogniser } from "./browserRecogniser";
import { microphone, problemWith, useMicrophone } from "./microphone";
import { BLOCKED } from "./mouths";
import type { Voice } from "./voice";

function Notice(props: { children: ReactNode; action?: string | false; onAction?: () => void }) {
  return (
    <p className="notice" role="status">
      <span>{props.children}</span>
      {props.action && (
        <button type="button" onClick={props.onAction}>
          {props.action}
        </button>
      )}
    </p>
  );
}

/** Why speech is not working as usual, or where it is going, and what the player can do about it. */
export function VoiceNotices({ voice }: { voice: Voice }) {
  const { recogniser, browserFailure } = useStore(voice.store);
  const trouble = useAnnouncements((announcements) => announcements.trouble);
  const settings = useSettings();
  const { status } = useMicrophone();
  const problem = problemWith(status);
  const offerBrowser = recogniser.status === "missing" && hasBrowserRecogniser;
  return (
    <>
      {status === "asking" && <Notice>Allow the microphone to play by voice.</Notice>}
      {problem && (
        <Notice
          action={status !== "insecure" && status !== "asleep" && "Try again"}
          onAction={() => microphone.open()}
        >
          {problem}
        </Notice>
      )}
      {settings.recogniser === "club" && recogniser.detail && (
        <Notice
          action={offerBrowser && "Use the browser’s recognition"}
          onAction={() => change({ recogniser: "browser" })}
        >
          {recogniser.detail} {offerBrowser && `Or let the browser listen. ${BROWSER_PRIVACY}`}
        </Notice>
      )}
      {settings.recogniser === "browser" && (
        <Notice action="Use the club’s" onAction={() => change({ recogniser: "club" })}>
          {browserFailure
            ? `The browser’s speech recognition failed (${browserFailure}). You can still type.`
            : "The browser’s recognition is listening, so your audio goes to its maker."}
        </Notice>
      )}
      {settings.speaker === "parlor" && trouble && (
        <Notice action={trouble === BLOCKED ? "Turn sound on" : "Try again"} onAction={sayAgain}>
          {trouble}
        </Notice>
      )}
    </>
  );
}
