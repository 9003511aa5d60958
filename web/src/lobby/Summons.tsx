import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useAccount } from "../accounts/me";
import { api, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import type { Invite } from "../protocol";
import { useLobby } from "./lobby";
import { describeChoice } from "./terms";

function Challenges() {
  const [path] = useLocation();
  const changes = useLobby((lobby) => lobby.invitations);
  const { data: challenges } = useFetched<Invite[]>("/challenges", changes);
  if (/^\/(game|invite)\//.test(path)) return null;
  return challenges?.map(({ id, host, choice }) => (
    <div key={id} className="notice">
      <span>
        <bdi>{host.name}</bdi> challenges you: {describeChoice(choice)}
      </span>
      <Form button="Accept" kind="primary" onSubmit={() => api(`/invites/${id}/accept`, "POST")} />
      <Form button="Decline" onSubmit={() => api(`/invites/${id}`, "DELETE")} />
    </div>
  ));
}

/** Challenges, and games that have been made for this player, on whatever page they are. */
export function Summons() {
  const [path, navigate] = useLocation();
  const account = useAccount();
  const found = useLobby((lobby) => lobby.found);
  const link = found && `/game/${found.game}`;
  useEffect(() => {
    if (!found || !link) return;
    // Nobody is pulled out of another game or a form, and only one of their tabs goes.
    const free =
      found.sought || (!document.hidden && /^\/(invite\/.*|leaderboard|member)?$/.test(path));
    if (path !== link && free) navigate(link, { replace: path.startsWith("/invite/") });
    if (path === link || free) useLobby.setState({ found: undefined });
  }, [found, link, path, navigate]);
  return (
    <div className="summons" aria-live="polite">
      {link && (
        <div className="notice">
          Your opponent is waiting.
          <Link className="button primary" href={link}>
            Go to the game
          </Link>
        </div>
      )}
      {account?.member && <Challenges />}
    </div>
  );
}
