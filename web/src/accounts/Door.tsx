import { useState } from "react";
import { Redirect, useSearchParams } from "wouter";
import { api } from "../infra/api";
import { Field, Form, NEW_PASSWORD } from "../infra/Form";
import { Problem } from "../infra/Notice";
import { refreshMe, useMe } from "./me";

const STEAM_PROBLEMS: Record<string, string> = {
  refused: "The club does not admit that Steam account.",
  taken: "That Steam account belongs to another member.",
  busy: "Too many sign-ins in a short time. Try again in a minute.",
  unreachable: "Steam cannot be reached. Try again later.",
  failed: "Steam’s sign-in could not be verified. Try again.",
};

/** Whole page loads: Steam is another site, and Clerk's page has a security policy of its own. */
export function OtherWaysIn({ verb }: { verb: string }) {
  const { welcome } = useMe();
  const linked = welcome?.account?.services ?? [];
  return (
    <>
      {welcome?.steam && !linked.includes("steam") && (
        <a className="button" href="/auth/steam/login">
          {verb} Steam
        </a>
      )}
      {welcome?.clerk && !linked.includes("clerk") && (
        <a className="button" href="/sign-in/clerk">
          {verb} Clerk
        </a>
      )}
    </>
  );
}

/** Joining and signing in. */
export function Door(props: { joining?: boolean }) {
  const { welcome } = useMe();
  const [wantsToJoin, setWantsToJoin] = useState(props.joining ?? false);
  const joining = wantsToJoin && welcome?.may_join;
  const guest = welcome?.account;
  return (
    <>
      <h1>{joining ? "Join the club" : "Sign in"}</h1>
      <p className="hint">
        {joining
          ? "Members have ratings, and their games and settings follow them."
          : "Welcome back."}{" "}
        {guest && "The games you have played as a guest come with you."}
      </p>
      <Form
        key={String(joining)}
        button={joining ? "Join" : "Sign in"}
        kind="primary"
        onSubmit={(fields) =>
          api(joining ? "/members" : "/sign-in", "POST", fields).then(refreshMe)
        }
      >
        <Field
          label="Name"
          name="name"
          autoComplete="username"
          maxLength={24}
          defaultValue={joining && guest?.name !== "Guest" ? guest?.name : ""}
        />
        {joining ? (
          <Field label="Password, 8 characters or more" {...NEW_PASSWORD} />
        ) : (
          <Field label="Password" name="password" type="password" autoComplete="current-password" />
        )}
      </Form>
      <OtherWaysIn verb="Continue with" />
      {welcome?.may_join ? (
        <button type="button" className="quiet" onClick={() => setWantsToJoin(!joining)}>
          {joining ? "I am already a member" : "I am new here"}
        </button>
      ) : (
        <p className="hint">This club is by invitation. Ask its host for a link.</p>
      )}
      {!joining && (
        <p className="hint">Forgotten your password? The club’s admin can give you a link.</p>
      )}
    </>
  );
}

export function DoorPage({ joining }: { joining?: boolean }) {
  const { welcome } = useMe();
  const [query] = useSearchParams();
  const problem = STEAM_PROBLEMS[query.get("steam") ?? ""];
  const member = welcome?.account?.member;
  if (member && !problem) return <Redirect href="/" replace />;
  return (
    <main className="card narrow">
      <title>{`${joining ? "Join" : "Sign in"} · Parlor`}</title>
      <Problem>{problem}</Problem>
      {!member && <Door joining={joining} />}
    </main>
  );
}
