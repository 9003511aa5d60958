import { useState } from "react";
import { Link, useSearchParams } from "wouter";
import { useAccount } from "../accounts/me";
import { useSearched } from "../infra/api";
import { Field } from "../infra/Form";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import { MODE_OPTIONS } from "../lobby/terms";
import type { GamePage } from "../protocol";
import { GameRows } from "./GameRows";
import { Import } from "./Import";

const CHOICES = {
  mode: ["Mode", [...MODE_OPTIONS, ["imported", "Imported"]]],
  result: [
    "Result",
    [
      ["won", "Won"],
      ["drawn", "Drawn"],
      ["lost", "Lost"],
    ],
  ],
} as const;

/** The page's own query, with its days as the moments at which they begin and end here. */
function asSearch(query: URLSearchParams): URLSearchParams {
  const search = new URLSearchParams(query);
  for (const [edge, time] of [
    ["since", "00:00"],
    ["until", "23:59:59.999"],
  ] as const) {
    const moment = Date.parse(`${query.get(edge)}T${time}`);
    if (Number.isNaN(moment)) search.delete(edge);
    else search.set(edge, String(moment));
  }
  return search;
}

function Archive({ member }: { member: boolean }) {
  const [query, setQuery] = useSearchParams();
  const [imports, setImports] = useState(0);
  const search = asSearch(query);
  const { data: page, error } = useSearched<GamePage>(`/games?${search}`, imports);
  search.delete("after");

  function changed(name: string, value: string): URLSearchParams {
    const next = new URLSearchParams(query);
    next.delete("after");
    if (value) next.set(name, value);
    else next.delete(name);
    return next;
  }
  const filter = (name: string) => ({
    value: query.get(name) ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      setQuery(changed(name, target.value), { replace: true }),
  });

  return (
    <main className="page">
      <title>Your games · Parlor</title>
      <h1>Your games</h1>
      <section className="card">
        <search className="filters">
          {Object.entries(CHOICES).map(([name, [label, options]]) => (
            <label key={name} className="field">
              {label}
              <select {...filter(name)}>
                <option value="">Any</option>
                {options.map(([value, text]) => (
                  <option key={value} value={value}>
                    {text}
                  </option>
                ))}
              </select>
            </label>
          ))}
          <Field label="From" type="date" required={false} {...filter("since")} />
          <Field label="To" type="date" required={false} {...filter("until")} />
          <Field label="Opponent" required={false} maxLength={100} {...filter("opponent")} />
        </search>
        <Problem>{error}</Problem>
        {!page && !error && <Loading what="Loading" />}
        {page?.games.length === 0 && (
          <p className="hint">
            {query.size ? "No game fits." : "No games yet. Only you will be able to see them."}
          </p>
        )}
        <GameRows games={page?.games ?? []} />
        <div className="buttons">
          {query.has("after") && (
            <Link className="button" href={`/archive?${changed("after", "")}`}>
              Newest
            </Link>
          )}
          {page?.next && (
            <Link className="button" href={`/archive?${changed("after", page.next)}`}>
              Older
            </Link>
          )}
          {!!page?.games.length && (
            <a className="button primary" href={`/api/games.pgn?${search}`}>
              Export {search.size ? "these" : "all"} as PGN
            </a>
          )}
        </div>
      </section>
      {member ? (
        <Import onDone={() => setImports((count) => count + 1)} />
      ) : (
        <p className="hint">
          <Link href="/join">Join</Link> to import games, and to reach these from any device.
        </p>
      )}
    </main>
  );
}

export function ArchivePage() {
  const account = useAccount();
  return account ? (
    <Archive member={account.member} />
  ) : (
    <DeadEnd title="Your games">Play a game or sign in, and your games will be here.</DeadEnd>
  );
}
