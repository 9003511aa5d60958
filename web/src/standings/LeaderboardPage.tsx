import { useState } from "react";
import { useFetched } from "../infra/api";
import { Choices } from "../infra/Choices";
import { Loading, Problem } from "../infra/Notice";
import { MODE_OPTIONS } from "../lobby/terms";
import type { Leader, Mode } from "../protocol";
import { MemberLink, ratingText } from "./MemberLink";

export function LeaderboardPage() {
  const [mode, setMode] = useState<Mode>("easy");
  const { data: leaders, error } = useFetched<Leader[]>(`/leaderboard/${mode}`);
  return (
    <main className="page slim">
      <title>Leaderboard · Parlor</title>
      <h1>Leaderboard</h1>
      <section className="card">
        <Choices legend="Mode" value={mode} options={MODE_OPTIONS} onChange={setMode} />
        <Problem>{error}</Problem>
        {!leaders && !error && <Loading what="Loading" />}
        {leaders?.length === 0 && (
          <p className="hint">No rated game has been played in this mode yet.</p>
        )}
        <ol className="rows leaders">
          {leaders?.map(({ name, rating, wins, draws, losses }, place) => (
            <li key={name}>
              <small>{rating.provisional ? "–" : place + 1}</small>
              <MemberLink name={name} />
              <small>
                {wins} won · {draws} drawn · {losses} lost
              </small>
              <b>{ratingText(rating)}</b>
            </li>
          ))}
        </ol>
        <p className="hint">A rating with “?” rests on too few recent games to be ranked.</p>
      </section>
    </main>
  );
}
