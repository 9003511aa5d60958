import { useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useAccount } from "../accounts/me";
import { Steward } from "../arena/Steward";
import { useSpokenQuestion } from "../handsfree/concierge";
import { api, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import { useOccupation } from "../play/session";
import type { Invite } from "../protocol";
import { say } from "../voice/announcer";
import { isByEar, useAttention } from "../voice/attention";
import { useErrands } from "../voice/errands";
import { useLobby } from "./lobby";
import { describeChoice, sayChoice } from "./terms";

function Challenges() {
  const [path] = useLocation();
  const changes = useLobby((lobby) => lobby.invitations);
  const playing = useOccupation(({ session }) => session !== undefined);
  const { data } = useFetched<Invite[]>("/challenges", changes);
  const challenges = playing || path.startsWith("/invite/") ? [] : (data ?? []);
  const [newest] = challenges;
  const answer = (yes: boolean, id = newest?.id) =>
    yes
      ? api(`/invites/${id}/accept`, "POST")
      : api(`/invites/${id}`, "DELETE").then(() => isByEar() && say("Declined."));
  useSpokenQuestion(
    newest &&
      `${newest.host.name} challenges you: ${sayChoice(newest.choice)}. Accept the challenge, or decline it?`,
    answer,
  );
  useErrands(
    newest ? { accept_challenge: () => answer(true), decline_challenge: () => answer(false) } : {},
  );
  return challenges.map(({ id, host, choice }) => (
    <div key={id} className="notice">
      <span>
        <bdi>{host.name}</bdi> challenges you: {describeChoice(choice)}
      </span>
      <Form button="Accept" kind="primary" onSubmit={() => answer(true, id)} />
      <Form button="Decline" onSubmit={() => answer(false, id).then(() => undefined)} />
    </div>
  ));
}

/** Challenges, and games that have been made for this player, on whatever page they are. */
export function Summons() {
  const [path, navigate] = useLocation();
  const account = useAccount();
  const { found, seated } = useLobby();
  const link = found && `/game/${found.game}`;
  useEffect(() => {
    if (!found || !link) return;
    // Nobody is pulled out of another game, a room or a form, and only one of their tabs goes.
    const idle = useAttention.getState().handsFree
      ? !useOccupation.getState().session
      : !document.hidden && /^\/(invite\/.*|leaderboard|member)?$/.test(path);
    const free = !seated && (found.sought || idle);
    if (!free && path !== link && !seated) say("Your opponent is waiting for you in another game.");
    if (path !== link && free) navigate(link, { replace: path.startsWith("/invite/") });
    if (path === link || free) useLobby.setState({ found: undefined });
  }, [found, seated, link, path, navigate]);
  return (
    <aside className="summons" aria-label="Invitations">
      {link && (
        <div className="notice">
          Your opponent is waiting.
          <Link className="button primary" href={link}>
            Go to the game
          </Link>
        </div>
      )}
      <Steward />
      {account?.member && <Challenges />}
    </aside>
  );
}
