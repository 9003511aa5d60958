import { useEffect, useState } from "react";
import { Redirect, useLocation } from "wouter";
import { useGuest } from "../accounts/guest";
import { api, useAction, useFetched } from "../infra/api";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import { Socket } from "../infra/socket";
import { type GameLink, type Invite, other, type Refusal } from "../protocol";
import { describeTerms, MODES } from "./terms";

function Terms({ invite: { choice, yours } }: { invite: Invite }) {
  const color = choice.color === "random" ? null : yours ? choice.color : other(choice.color);
  return (
    <p>
      <b>{describeTerms({ ...choice, time_control: choice.clock })}</b>
      <br />
      {MODES[choice.mode].summary}. {color ? `You play ${color}.` : "Colours are drawn at random."}
    </p>
  );
}

function Waiting({ invite }: { invite: Invite }) {
  const [, navigate] = useLocation();
  const [copied, setCopied] = useState(false);
  const { busy, error, run } = useAction();
  useEffect(() => {
    const socket = new Socket<never, GameLink | Refusal>(
      `/ws/invites/${invite.id}`,
      (news) => news.type === "game" && navigate(`/game/${news.game}`, { replace: true }),
      () => {},
    );
    return () => socket.close();
  }, [invite.id, navigate]);

  async function copy(): Promise<void> {
    if (!navigator.clipboard) throw new Error("Select the link and copy it by hand.");
    await navigator.clipboard.writeText(invite.url);
    setCopied(true);
  }

  return (
    <main className="card narrow">
      <h1>Send this link to a friend</h1>
      <Terms invite={invite} />
      <input
        type="text"
        readOnly
        aria-label="Friend link"
        value={invite.url}
        onFocus={(event) => event.target.select()}
      />
      {invite.reach === "this_computer" && (
        <p className="notice">
          This address works only on this computer. For a phone on your network, start Parlor with
          --lan; for a distant friend, set PARLOR_PUBLIC_URL.
        </p>
      )}
      <Problem>{error}</Problem>
      <div className="buttons">
        <button type="button" className="primary" onClick={() => run(copy)}>
          {copied ? "Copied" : "Copy link"}
        </button>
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
      <Loading what="Waiting for your friend" />
    </main>
  );
}

function Invited({ invite }: { invite: Invite }) {
  const [, navigate] = useLocation();
  const guest = useGuest();
  const { busy, error, run } = useAction();

  async function accept(): Promise<void> {
    await guest.signIn();
    const { game } = await api<GameLink>(`/invites/${invite.id}/accept`, "POST");
    navigate(`/game/${game}`, { replace: true });
  }

  return (
    <main>
      <form
        className="card narrow"
        onSubmit={(event) => {
          event.preventDefault();
          run(accept);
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
      </form>
    </main>
  );
}

export function InvitePage({ id }: { id: string }) {
  const { data: invite, error } = useFetched<Invite>(`/invites/${encodeURIComponent(id)}`);
  if (error) return <DeadEnd title="No invitation here">{error}</DeadEnd>;
  if (!invite) return <Loading what="Opening the invitation" />;
  if (invite.game) return <Redirect href={`/game/${invite.game}`} replace />;
  return invite.yours ? <Waiting invite={invite} /> : <Invited invite={invite} />;
}
