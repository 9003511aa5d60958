import { useEffect, useRef } from "react";
import { cueFor, play } from "../sound/cues";
import { say } from "../voice/announcer";
import { commentary, type Seen } from "./seen";

/** Says each move of somebody else's game, for as long as it is `wanted`. */
export function useCommentary(seen: Seen | undefined, wanted: boolean): void {
  const before = useRef<Seen>(undefined);
  useEffect(() => {
    const news = wanted && seen && !seen.yours ? commentary(seen, before.current) : [];
    before.current = wanted ? seen : undefined;
    if (news.length === 0) return;
    play(cueFor(seen?.last?.san ?? ""));
    say(...news);
  }, [seen, wanted]);
}
