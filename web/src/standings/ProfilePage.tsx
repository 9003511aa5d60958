import { useState } from "react";
import { useSearchParams } from "wouter";
import { useAccount } from "../accounts/me";
import { api, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import { DeadEnd, Loading } from "../infra/Notice";
import { ChallengeSheet } from "../lobby/ChallengeSheet";
import { MODES } from "../lobby/terms";
import type { Profile } from "../protocol";
import { ratingText } from "./MemberLink";
import { RatingChart } from "./RatingChart";

const MONTH = new Intl.DateTimeFormat(undefined, {
  month: "long",
  year: "numeric",
  timeZone: "UTC",
});

function Approaches({ name }: { name: string }) {
  const [challenging, setChallenging] = useState(false);
  const { data: blocks, reload } = useFetched<string[]>("/blocks");
  const blocked = blocks?.includes(name);
  return (
    <div className="buttons">
      <button
        type="button"
        className="primary"
        disabled={blocked}
        onClick={() => setChallenging(true)}
      >
        Challenge
      </button>
      <Form
        button={blocked ? "Unblock" : "Block"}
        onSubmit={() =>
          api(`/blocks?${new URLSearchParams({ name })}`, blocked ? "DELETE" : "PUT").then(reload)
        }
      />
      {challenging && <ChallengeSheet name={name} onClose={() => setChallenging(false)} />}
    </div>
  );
}

export function ProfilePage() {
  const [query] = useSearchParams();
  const account = useAccount();
  const { data: profile, error } = useFetched<Profile>(
    `/profile?${new URLSearchParams({ name: query.get("name") ?? "" })}`,
  );
  if (error) return <DeadEnd title="No profile here">{error}</DeadEnd>;
  if (!profile) return <Loading what="Loading" />;
  return (
    <main className="page slim">
      <title>{`${profile.name} · Parlor`}</title>
      <header>
        <h1>
          <bdi>{profile.name}</bdi>
        </h1>
        <small>Here since {MONTH.format(profile.joined_at)}</small>
      </header>
      {account?.member && account.name !== profile.name && <Approaches name={profile.name} />}
      {profile.modes.length === 0 && <p className="card hint">No rated games yet.</p>}
      {profile.modes.map(({ mode, rating, wins, draws, losses, history }) => (
        <section key={mode} className="card">
          <h2>
            {MODES[mode].name} <b className="rating">{ratingText(rating)}</b>
          </h2>
          <small>
            {wins} won · {draws} drawn · {losses} lost
          </small>
          <RatingChart history={history} />
        </section>
      ))}
    </main>
  );
}
