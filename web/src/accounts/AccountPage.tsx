import { Link, Redirect } from "wouter";
import { api, useAction, useFetched } from "../infra/api";
import { Field, Form, NEW_PASSWORD } from "../infra/Form";
import { Problem } from "../infra/Notice";
import { MemberLink } from "../standings/MemberLink";
import { OtherWaysIn } from "./Door";
import { refreshMe, useAccount } from "./me";

const SERVICES = { steam: "Steam", clerk: "Clerk" };

function Blocked() {
  const { data: names, reload } = useFetched<string[]>("/blocks");
  if (!names?.length) return null;
  return (
    <section className="card">
      <h2>Blocked</h2>
      <ul className="rows">
        {names.map((name) => (
          <li key={name}>
            <MemberLink name={name} />
            <Form
              button="Unblock"
              onSubmit={() =>
                api(`/blocks?${new URLSearchParams({ name })}`, "DELETE").then(reload)
              }
            />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function AccountPage() {
  const account = useAccount();
  const { busy, error, run } = useAction();
  if (!account) return <Redirect href="/" replace />;
  const signOut = (everywhere: boolean) =>
    run(() => api("/sign-out", "POST", { everywhere }).then(refreshMe));
  const ways = [
    ...(account.has_password ? ["a password"] : []),
    ...account.services.map((service) => SERVICES[service]),
  ];
  return (
    <main className="page columns">
      <title>Your account · Parlor</title>
      <h1>Your account</h1>
      <section className="card">
        <Form
          button="Change name"
          onSubmit={(fields) =>
            api("/me", "PUT", fields)
              .then(refreshMe)
              .then(() => "Saved.")
          }
        >
          <Field label="Name" name="name" maxLength={24} defaultValue={account.name} />
        </Form>
        {account.member ? (
          <>
            <p>
              <MemberLink name={account.name}>Your profile</MemberLink>
              {account.admin && (
                <>
                  {" · "}
                  <Link href="/admin">Run the club</Link>
                </>
              )}
            </p>
            <Problem>{error}</Problem>
            <div className="buttons">
              <button
                type="button"
                className="primary"
                disabled={busy}
                onClick={() => signOut(false)}
              >
                Sign out
              </button>
              <button type="button" disabled={busy} onClick={() => signOut(true)}>
                Sign out everywhere
              </button>
            </div>
          </>
        ) : (
          <Link className="button primary" href="/join">
            Join, and keep your games
          </Link>
        )}
      </section>
      {account.member && (
        <section className="card">
          <h2>Signing in</h2>
          <p className="hint">
            You sign in with {new Intl.ListFormat("en", { type: "disjunction" }).format(ways)}.
          </p>
          <Form
            button={account.has_password ? "Change password" : "Add a password"}
            onSubmit={({ old = "", password }) =>
              api("/me/password", "PUT", { old, new: password })
                .then(refreshMe)
                .then(() => "Saved. Your other devices are signed out.")
            }
          >
            {account.has_password && (
              <Field
                label="Current password"
                name="old"
                type="password"
                autoComplete="current-password"
              />
            )}
            <Field label="New password" {...NEW_PASSWORD} />
          </Form>
          <OtherWaysIn verb="Add" />
        </section>
      )}
      {account.member && <Blocked />}
      <section className="card">
        <h2>Your data</h2>
        <a className="button" href="/api/me/data">
          Download all my data
        </a>
        <p className="hint">
          Deleting cannot be undone. Your opponents keep their games, against “Deleted player”, and
          a game in progress is resigned.
        </p>
        <Form
          button="Delete my account"
          kind="danger"
          onSubmit={(fields) => api("/me/delete", "POST", fields).then(refreshMe)}
        >
          <Field
            label={account.has_password ? "Your password, to confirm" : "Your name, to confirm"}
            name="confirmation"
            type={account.has_password ? "password" : "text"}
            autoComplete="off"
          />
        </Form>
      </section>
    </main>
  );
}
