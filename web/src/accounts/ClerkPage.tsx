import { useEffect, useRef } from "react";
import { api, useAction } from "../infra/api";
import { Loading, Problem } from "../infra/Notice";
import type { ClerkSite } from "../protocol";

interface Clerk {
  isSignedIn: boolean;
  session: { getToken(options: { skipCache: boolean }): Promise<string> };
  load(options: object): Promise<void>;
  mountSignIn(element: HTMLElement, options: object): void;
  signOut(then: () => void): Promise<void>;
}

function load(src: string, dataset: Record<string, string> = {}): Promise<unknown> {
  return new Promise((onload, fail) => {
    const onerror = () => fail(new Error("Clerk cannot be reached. Try again later."));
    const script = Object.assign(document.createElement("script"), {
      src,
      crossOrigin: "anonymous",
      onload,
      onerror,
    });
    Object.assign(script.dataset, dataset);
    document.head.append(script);
  });
}

async function signIn(site: ClerkSite, place: HTMLElement): Promise<void> {
  await load(`${site.url}/npm/@clerk/ui@1/dist/ui.browser.js`);
  await load(`${site.url}/npm/@clerk/clerk-js@6/dist/clerk.browser.js`, {
    clerkPublishableKey: site.publishable_key,
  });
  const { Clerk: clerk, __internal_ClerkUICtor: ClerkUI } = window as unknown as {
    Clerk: Clerk;
    __internal_ClerkUICtor: unknown;
  };
  await clerk.load({ ui: { ClerkUI } });
  if (clerk.isSignedIn) {
    const token = await clerk.session.getToken({ skipCache: true });
    // Clerk's own session is ended, or the next person at this computer would be let in by it.
    await api("/sign-in/clerk", "POST", { token }).finally(() => clerk.signOut(() => {}));
    location.replace("/account");
  } else {
    const here = location.pathname;
    clerk.mountSignIn(place, { forceRedirectUrl: here, signUpForceRedirectUrl: here });
  }
}

export function ClerkPage({ site }: { site: ClerkSite }) {
  const place = useRef<HTMLDivElement>(null);
  const { busy, error, run } = useAction();
  useEffect(() => run(() => signIn(site, place.current as HTMLElement)), [site, run]);
  return (
    <main className="card narrow">
      <title>Continue with Clerk · Parlor</title>
      <h1>Continue with Clerk</h1>
      {busy && <Loading what="Asking Clerk" />}
      <Problem>{error}</Problem>
      <div ref={place} />
    </main>
  );
}
