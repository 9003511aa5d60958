import { useEffect, useState } from "react";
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

/** Asks before a link takes the player from an unfinished game. `confirm` would stop the socket's pings. */
export function Leaving() {
  const [, navigate] = useLocation();
  const [to, setTo] = useState<string>();
  const playing = useOccupation(({ session }) => session !== undefined);
  const unfinished = useLobby(({ roaming }) => roaming) || playing;
  const stay = () => setTo(undefined);
  useEffect(() => {
    if (!unfinished) return;
    const onClick = (event: MouseEvent) => {
      const wanted = destination(event);
      if (!wanted) return;
      event.preventDefault();
      event.stopPropagation();
      setTo(wanted);
    };
    addEventListener("click", onClick, { capture: true });
    return () => {
      removeEventListener("click", onClick, { capture: true });
      setTo(undefined);
    };
  }, [unfinished]);
  if (!to) return null;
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
            navigate(to);
          }}
        >
          Leave
        </button>
      </div>
    </Sheet>
  );
}
