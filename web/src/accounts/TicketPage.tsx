import { useEffect, useState } from "react";
import { Redirect, useLocation } from "wouter";
import { api, useAction } from "../infra/api";
import { Field, Form, NEW_PASSWORD } from "../infra/Form";
import { DeadEnd, Loading } from "../infra/Notice";
import type { Ticket } from "../protocol";
import { Door } from "./Door";
import { refreshMe, useAccount } from "./me";

/** Where every one-time link leads. */
export function TicketPage() {
  const token = location.hash.slice(1);
  const [, navigate] = useLocation();
  const account = useAccount();
  const [ticket, setTicket] = useState<Ticket>();
  const { error, run } = useAction();
  useEffect(() => {
    run(async () => {
      const opened = await api<Ticket>("/tickets/open", "POST", { token });
      await refreshMe();
      setTicket(opened);
    });
  }, [token, run]);

  async function use(path: string, fields: object, next: string): Promise<void> {
    await api(path, "POST", { token, ...fields });
    await refreshMe();
    navigate(next, { replace: true });
  }

  if (error) return <DeadEnd title="This link does not work">{error}</DeadEnd>;
  if (!ticket) return <Loading what="Checking the link" />;
  if (ticket.kind === "invitation" && account?.member) return <Redirect href="/" replace />;
  return (
    <main className="card narrow">
      {ticket.kind === "password" ? (
        <>
          <h1>
            A new password for <bdi>{ticket.name}</bdi>
          </h1>
          <Form
            button="Set password"
            kind="primary"
            onSubmit={(fields) => use("/tickets/password", fields, "/")}
          >
            <Field label="New password" {...NEW_PASSWORD} />
          </Form>
        </>
      ) : account?.member ? (
        <>
          <h1>
            Make <bdi>{account.name}</bdi> an admin
          </h1>
          <Form
            button="Become admin"
            kind="primary"
            onSubmit={() => use("/tickets/admin", {}, "/admin")}
          />
        </>
      ) : (
        <>
          <p className="notice">
            {ticket.kind === "admin"
              ? "This link makes you the club’s admin. First you need an account."
              : "You have been invited to this club."}
          </p>
          <Door joining />
        </>
      )}
    </main>
  );
}
