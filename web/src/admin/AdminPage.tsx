import { useState } from "react";
import { refreshMe } from "../accounts/me";
import { api, useAction, useFetched, useSearched } from "../infra/api";
import { Switch } from "../infra/Choices";
import { CopyLink, Field, Form } from "../infra/Form";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import type { HouseRules, RosterEntry } from "../protocol";

function LinkMaker(props: { button: string; label: string; path: string }) {
  const [url, setUrl] = useState<string>();
  return (
    <Form
      button={props.button}
      onSubmit={() => api<{ url: string }>(props.path, "POST").then((link) => setUrl(link.url))}
    >
      {url && <CopyLink label={props.label} url={url} />}
    </Form>
  );
}

function Player({ player, reload }: { player: RosterEntry; reload: () => void }) {
  const path = `/admin/players/${player.id}`;
  const { banned } = player;
  return (
    <details>
      <summary>
        <bdi>{player.name}</bdi>{" "}
        <small>
          {banned ? "banned" : player.admin ? "admin" : player.member ? "member" : "guest"}
        </small>
      </summary>
      <Form button="Rename" onSubmit={(fields) => api(`${path}/name`, "PUT", fields).then(reload)}>
        <Field label="New name" name="name" maxLength={24} />
      </Form>
      {player.member && (
        <LinkMaker
          button="Reset password"
          label="Give them this link. It works once, for a day"
          path={`${path}/password-link`}
        />
      )}
      {!player.admin && (
        <Form
          button={banned ? "Unban" : "Ban"}
          kind="danger"
          onSubmit={() => api(`${path}/ban`, "PUT", { banned: !banned }).then(reload)}
        />
      )}
    </details>
  );
}

function Roster() {
  const [name, setName] = useState("");
  const {
    data: players,
    error,
    reload,
  } = useSearched<RosterEntry[]>(`/admin/players?${new URLSearchParams({ name })}`);
  return (
    <section className="card roster">
      <h2>Players</h2>
      <Field
        label="Find by name"
        maxLength={24}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Problem>{error}</Problem>
      {players?.length === 0 && <p className="hint">Nobody has such a name.</p>}
      <div>
        {players?.map((player) => (
          <Player key={player.id} player={player} reload={reload} />
        ))}
      </div>
    </section>
  );
}

export function AdminPage() {
  const { data: rules, error: refusal, reload } = useFetched<HouseRules>("/admin/rules");
  const { error, run } = useAction();
  if (refusal) return <DeadEnd title="Run the club">{refusal}</DeadEnd>;
  if (!rules) return <Loading what="Loading" />;
  const change = (changes: Partial<HouseRules>) =>
    run(() =>
      api("/admin/rules", "PUT", { ...rules, ...changes })
        .then(reload)
        .then(refreshMe),
    );
  return (
    <main className="page columns">
      <title>Run the club · Parlor</title>
      <h1>Run the club</h1>
      <section className="card">
        <h2>House rules</h2>
        <Switch on={rules.invite_only} onChange={(invite_only) => change({ invite_only })}>
          Members only, and joining is by invitation
        </Switch>
        {!rules.invite_only && (
          <Switch on={rules.guests} onChange={(guests) => change({ guests })}>
            Guests may play
          </Switch>
        )}
        <Problem>{error}</Problem>
        <LinkMaker
          button="Make an invitation"
          label="It lets one person join, within 14 days"
          path="/admin/invitations"
        />
      </section>
      <Roster />
    </main>
  );
}
