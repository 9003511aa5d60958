import { Ear } from "lucide-react";
import { useState } from "react";
import { Redirect, useLocation } from "wouter";
import { Door } from "../accounts/Door";
import { useGuest } from "../accounts/guest";
import { useMe } from "../accounts/me";
import { api, useAction, useFetched } from "../infra/api";
import { CopyLink } from "../infra/Form";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { type GameLink, type Invite, other } from "../protocol";
import { listenAllTheTime } from "../voice/attention";
import { useLobby } from "./lobby";
import { describeChoice, MODES } from "./terms";

function Terms({ invite: { choice, yours } }: { invite: Invite }) {
  const color = choice.color === "random" ? null : yours ? choice.color : other(choice.color);
  return (
    <p>
      <b>{describeChoice(choice)}</b>
      <br />
      {MODES[choice.mode].summary}. {color ? `You play ${color}.` : "Colours are drawn at random."}
    </p>
  );
}

function Waiting({ invite }: { invite: Invite }) {
  const [, navigate] = useLocation();
  const [copied, setCopied] = useState(false);
  const { busy, error, run } = useAction();
  useOutage(useLobby(({ lost }) => Boolean(lost)));

  async function copy(): Promise<void> {
    if (!navigator.clipboard) throw new Error("Select the link and copy it by hand.");
    await navigator.clipboard.writeText(invite.url);
    setCopied(true);
  }

  return (
    <main className="card narrow">
      <title>Invitation · Parlor</title>
      <h1>
        {invite.challenged
          ? `You have challenged ${invite.challenged}`
          : "Send this link to a friend"}
      </h1>
      <Terms invite={invite} />
      {!invite.challenged && <CopyLink label="Friend link" url={invite.url} />}
      {!invite.challenged && invite.reach === "this_computer" && (
        <p className="notice">
          This address works only on this computer. For a phone on your network, start Parlor with
          --lan; for a distant friend, set PARLOR_PUBLIC_URL.
        </p>
      )}
      <Problem>{error}</Problem>
      <div className="buttons">
        {!invite.challenged && (
          <button type="button" className="primary" onClick={() => run(copy)}>
            {copied ? "Copied" : "Copy link"}
          </button>
        )}
        <button
          type="button"
          disabled={busy}
          onClick={() =>
            run(() => api(`/invites/${invite.id}`, "DELETE").then(() => navigate("/")))
          }
        >
          Withdraw
        </button>
      </div>
      <Loading what="Waiting for an answer" />
    </main>
  );
}

function Invited({ invite }: { invite: Invite }) {
  const [, navigate] = useLocation();
  const guest = useGuest();
  const { busy, error, run } = useAction();

  async function accept(how: string | null | undefined): Promise<void> {
    await guest.comeIn();
    if (how === "hands-free") listenAllTheTime();
    const { game } = await api<GameLink>(`/invites/${invite.id}/accept`, "POST");
    navigate(`/game/${game}`, { replace: true });
  }

  return (
    <main>
      <title>Invitation · Parlor</title>
      <form
        className="card narrow"
        onSubmit={(event) => {
          event.preventDefault();
          const { submitter } = event.nativeEvent as SubmitEvent;
          run(() => accept(submitter?.getAttribute("name")));
        }}
      >
        <h1>
          <bdi>{invite.host.name}</bdi> invites you to play
        </h1>
        <Terms invite={invite} />
        {guest.field}
        <Problem>{error}</Problem>
        <button type="submit" className="primary" disabled={busy}>
          Accept
        </button>
        <button type="submit" name="hands-free" className="quiet" disabled={busy}>
          <Ear /> Play it hands-free
        </button>
      </form>
    </main>
  );
}

export function InvitePage({ id }: { id: string }) {
  const { welcome } = useMe();
  const changes = useLobby((lobby) => lobby.invitations);
  const { data: invite, error } = useFetched<Invite>(`/invites/${encodeURIComponent(id)}`, changes);
  if (!welcome?.account?.member && (!welcome?.guests || invite?.choice.rated)) {
    return (
      <main className="card narrow">
        <p className="notice">You are invited to a game that is for members.</p>
        <Door />
      </main>
    );
  }
  if (error) return <DeadEnd title="No invitation here">{error}</DeadEnd>;
  if (!invite) return <Loading what="Opening the invitation" />;
  if (invite.game) return <Redirect href={`/game/${invite.game}`} replace />;
  return invite.yours ? <Waiting invite={invite} /> : <Invited invite={invite} />;
}
