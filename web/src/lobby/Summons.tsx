import { Suspense, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { useAccount } from "../accounts/me";
import { Steward } from "../arena/Steward";
import { useSpokenQuestion } from "../handsfree/concierge";
import { api, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import { useKey } from "../lichess/key";
import { Desk } from "../lichess/lazy";
import { useOccupation } from "../play/session";
import type { Invite } from "../protocol";
import { say, sayAfterwards } from "../voice/announcer";
import { isByEar, useAttention } from "../voice/attention";
import { useErrands } from "../voice/errands";
import { useLobby } from "./lobby";
import { describeChoice, sayChoice } from "./terms";

/** By then a game that can be played in the room has come onto its table. */
const ONTO_THE_TABLE_MS = 2000;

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
          Your opponent is waiting.
          <Link className="button primary" href={link}>
            Go to the game
          </Link>
        </div>
      )}
      <Steward />
      <Suspense>{linked && <Desk />}</Suspense>
      {account?.member && <Challenges />}
    </aside>
  );
}
