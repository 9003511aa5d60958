import { Link } from "wouter";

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

export function DeadEnd({ title, children }: { title: string; children: string }) {
  return (
    <main className="card narrow">
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      <Link className="button primary" href="/">
        Back to the club
      </Link>
    </main>
  );
}
