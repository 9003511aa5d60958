import { useEffect } from "react";
import type { Voice } from "./voice";

/** Space is the talk key everywhere but in a dialog, or in the middle of typing. */
export function useHoldSpace(voice: Voice, enabled: boolean): void {
  useEffect(() => {
    if (!enabled) return;
    const onKey = (event: KeyboardEvent) => {
      const target = event.target as HTMLElement;
      const typing = target instanceof HTMLInputElement && target.value !== "";
      if (event.code !== "Space" || typing || target.closest("dialog")) return;
      event.preventDefault();
      if (!event.repeat) voice.hold(event.type === "keydown");
    };
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", onKey, { signal });
    addEventListener("blur", () => voice.hold(false), { signal });
    return () => listening.abort();
  }, [voice, enabled]);
}
