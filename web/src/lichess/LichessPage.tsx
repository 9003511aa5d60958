import { useEffect } from "react";
import { Link } from "wouter";
import { useAccount } from "../accounts/me";
import { useAction, useFetched } from "../infra/api";
import { Form } from "../infra/Form";
import { Loading, Problem } from "../infra/Notice";
import type { LichessLink } from "../protocol";
import { useDesk } from "./desk";
import { isOver } from "./events";
import { useKey } from "./key";
import { comeBack, goToLichess, unlink } from "./linking";
import { Ways } from "./Ways";

function Disclosure({ url }: { url: string }) {
  const member = useAccount()?.member;
  return (
    <section className="card">
      <h2>Before you link</h2>
      <ul className="bullets">
        <li>
          lichess gives this browser a key that can play your games, read and record your puzzles,
          and see whom you follow. It cannot change your account.
        </li>
        <li>
          The key stays in this browser. The club’s server sees it once, to ask lichess whose it is,
          and keeps only your lichess name.
        </li>
        <li>
          Whoever hosts this club supplies the page that holds the key, so link only in a club that
          you trust.
        </li>
        <li>
          These are real lichess games under its fair-play rules. Parlor gives no hints in them, and
          keeps a copy in your archive.
        </li>
        <li>Unlinking, or signing out here, revokes the key.</li>
      </ul>
      {member ? (
        <Form button="Link my lichess account" kind="primary" onSubmit={() => goToLichess(url)} />
      ) : (
        <Link className="button primary" href="/join">
          Join the club to link an account
        </Link>
      )}
    </section>
  );
}

export default function LichessPage() {
  const key = useKey((state) => state.key);
  const {
    data: link,
    error,
    reload,
  } = useFetched<LichessLink>("/lichess/link", Number(Boolean(key)));
  const { games, connected } = useDesk();
  const returning = useAction();
  const url = link?.url;
  useEffect(() => void (url && returning.run(() => comeBack(url))), [url]);
  const live = Object.values(games).filter(({ copy, report }) => copy && !isOver(report));

  return (
    <main className="page slim">
      <title>lichess · Parlor</title>
      <h1>Play on lichess</h1>
      <Problem>{error ?? returning.error}</Problem>
      {live.map(({ copy, report }) => (
        <Link key={copy} className="button primary" href={`/game/${copy}`}>
          Go on against {report.opponent}
        </Link>
      ))}
      {key ? (
        <section className="card">
          <Ways />
        </section>
      ) : url && !returning.busy ? (
        <Disclosure url={url} />
      ) : (
        !error && <Loading what="Asking" />
      )}
      <nav className="buttons" aria-label="More from lichess">
        <Link className="button" href="/puzzles">
          Puzzles
        </Link>
        <Link className="button" href="/tv">
          TV
        </Link>
      </nav>
      {link?.username && (
        <section className="card">
          <Form button="Unlink" onSubmit={() => unlink().then(reload)}>
            <p>
              Linked to <b>{link.username}</b>
              {!key ? ", in another browser." : connected ? ", and connected." : ". Connecting…"}
            </p>
          </Form>
        </section>
      )}
    </main>
  );
}
