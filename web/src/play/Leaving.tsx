import { useEffect, useRef, useState } from "react";
import { useLocation } from "wouter";
import { Sheet } from "../infra/Sheet";
import { useLobby } from "../lobby/lobby";
import { useOccupation } from "./session";

/** The page of the club's that this click would open in this tab. */
function destination(event: MouseEvent): string | undefined {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!link || link.target || link.hasAttribute("download")) return undefined;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return undefined;
  const { origin, pathname, search } = link;
  const isAnotherPage = pathname !== location.pathname && !pathname.startsWith("/api/");
  return origin === location.origin && isAnotherPage ? pathname + search : undefined;
}

interface Exit {
  to: string;
  /** The history entry, if it is reached by Back or Forward. */
  entry?: string;
}

/** Browsers let a page stop only some of these: never one to another site, or a second press in a row. */
function traversal({ navigationType, cancelable, destination }: NavigateEvent): Exit | undefined {
  if (navigationType !== "traverse" || !cancelable) return undefined;
  const { pathname, search } = new URL(destination.url);
  return pathname === location.pathname
    ? undefined
    : { to: pathname + search, entry: destination.key };
}

/** Asks before a link or Back takes the player from an unfinished game. `confirm` would stop the socket's pings. */
export function Leaving() {
  const [, navigate] = useLocation();
  const [exit, setExit] = useState<Exit>();
  const agreed = useRef<string>(undefined);
  const playing = useOccupation(({ session }) => session !== undefined);
  const unfinished = useLobby(({ roaming }) => roaming) || playing;
  const stay = () => setExit(undefined);
  useEffect(() => {
    if (!unfinished) return;
    const onClick = (event: MouseEvent) => {
      const wanted = destination(event);
      if (!wanted) return;
      event.preventDefault();
      event.stopPropagation();
      setExit({ to: wanted });
    };
    const onNavigate = (event: NavigateEvent) => {
      const wanted = traversal(event);
      const isAgreed = wanted?.entry === agreed.current;
      agreed.current = undefined;
      if (!wanted || isAgreed) return setExit(undefined);
      event.preventDefault();
      setExit(wanted);
    };
    addEventListener("click", onClick, { capture: true });
    window.navigation?.addEventListener("navigate", onNavigate);
    return () => {
      removeEventListener("click", onClick, { capture: true });
      window.navigation?.removeEventListener("navigate", onNavigate);
      setExit(undefined);
    };
  }, [unfinished]);
  if (!exit) return null;
  const { to, entry } = exit;
  return (
    <Sheet title="Your game is not over" onClose={stay}>
      <p>If you leave, the clocks go on, and staying away can lose you the game.</p>
      <div className="buttons">
        <button type="button" className="primary" onClick={stay}>
          Stay
        </button>
        <a className="button" href={to} target="_blank" rel="noopener" onClick={stay}>
          Use a new tab
        </a>
        <button
          type="button"
          className="danger"
          onClick={() => {
            stay();
            agreed.current = entry;
            if (entry) navigation.traverseTo(entry);
            else navigate(to);
          }}
        >
          Leave
        </button>
      </div>
    </Sheet>
  );
}
