import { Suspense, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useAccount } from "../accounts/me";
import { Steward } from "../arena/Steward";
import { api, useFetched } from "../infra/api";
import { useKey } from "../lichess/key";
import { Desk } from "../lichess/lazy";
import { useOccupation } from "../play/session";
import type { Invite } from "../protocol";
import { sayAfterwards } from "../voice/announcer";
import { useAttention } from "../voice/attention";
import { Challenges } from "./Challenges";
import { useLobby } from "./lobby";

/** By then a game that can be played in the room has come onto its table. */
const ONTO_THE_TABLE_MS = 2000;

function MembersChallenges() {
  const [path] = useLocation();
  const changes = useLobby((lobby) => lobby.invitations);
  const playing = useOccupation(({ session }) => session !== undefined);
  const { data = [] } = useFetched<Invite[]>("/challenges", changes);
  const all = data.map(({ id, host, choice }) => ({
    id,
    from: host.name,
    choice,
    answer: (yes: boolean) =>
      yes ? api(`/invites/${id}/accept`, "POST") : api(`/invites/${id}`, "DELETE"),
  }));
  return <Challenges all={playing || path.startsWith("/invite/") ? [] : all} />;
}

/** Challenges, and games that have been made for this player, on whatever page they are. */
export function Summons() {
  const [path, navigate] = useLocation();
  const account = useAccount();
  const { found, seated, roaming } = useLobby();
  const playing = useOccupation(({ session }) => session !== undefined);
  const roomy = Boolean(seated || roaming);
  const linked = useKey(({ key, problem }) => Boolean(key ?? problem));
  const link = found && `/game/${found.game}`;
  useEffect(() => {
    if (!found || !link) return;
    if (path === link) return useLobby.setState({ found: undefined });
    // Nobody is pulled out of another game, a room or a form, and only one of their tabs goes.
    const idle =
      useAttention.getState().handsFree ||
      (!document.hidden && /^\/(invite\/.*|leaderboard|member|lichess)?$/.test(path));
    const free = (found.sought && !roomy) || ((found.sought || idle) && !playing && !roaming);
    const summon = () =>
      free
        ? navigate(link, { replace: path.startsWith("/invite/") })
        : sayAfterwards("Your opponent is waiting for you in another game.");
    const timer = setTimeout(summon, roomy ? ONTO_THE_TABLE_MS : 0);
    return () => clearTimeout(timer);
  }, [found, roomy, roaming, playing, link, path, navigate]);

  return (
    <aside className="summons" aria-label="Invitations">
      {link && (
        <div className="notice">
          <span>Your opponent is waiting.</span>
          <Link className="button primary" href={link}>
            Go to the game
          </Link>
        </div>
      )}
      <Steward />
      <Suspense>{linked && <Desk />}</Suspense>
      {account?.member && <MembersChallenges />}
    </aside>
  );
}
