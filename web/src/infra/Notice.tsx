import { useEffect } from "react";
import { Link } from "wouter";
import { say } from "../voice/announcer";
import { isByEar } from "../voice/attention";

export function Problem({ children }: { children?: string }) {
  return children ? (
    <p className="problem" role="alert">
      {children}
    </p>
  ) : null;
}

export function Loading({ what }: { what: string }) {
  return (
    <p className="loading" role="status">
      {what}…
    </p>
  );
}

/** It is the page's main part, unless it stands `within` one. */
export function DeadEnd({
  title,
  within,
  children,
}: {
  title: string;
  within?: boolean;
  children: string;
}) {
  const Part = within ? "div" : "main";
  useEffect(() => void (isByEar() && say(`${title}. ${children}`)), [title, children]);
  return (
    <Part className="card narrow">
      <title>{`${title} · Parlor`}</title>
      <h1>{title}</h1>
      <p>{children}</p>
      <Link className="button primary" href="/">
        Back to the club
      </Link>
    </Part>
  );
}
