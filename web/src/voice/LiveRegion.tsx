import { useState } from "react";
import { useSettings } from "../settings/settings";
import { useAnnouncements } from "./announcer";

/** What a screen reader is given: every announcement, unless Parlor's own voice is saying it. */
export function LiveRegion() {
  const { told, trouble } = useAnnouncements();
  const byParlor = useSettings(({ speaker }) => speaker === "parlor") && !trouble;
  const [before] = useState(told.number);
  return (
    <p className="unseen" aria-live="assertive" aria-atomic="true">
      {!byParlor && told.number > before && <span key={told.number}>{told.speech.join(" ")}</span>}
    </p>
  );
}
