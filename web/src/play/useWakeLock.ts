import { useEffect } from "react";

/** A player who only speaks never touches the screen, and a phone would go to sleep mid-game. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const request = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request().catch(() => undefined);
    };
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      void lock?.then((held) => held?.release());
    };
  }, []);
}
