import { Link } from "wouter";
import { useFetched } from "../infra/api";
import { Loading, Problem } from "../infra/Notice";
import { describeTerms } from "../lobby/terms";
import type { GameSummary } from "../protocol";

const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short" });

function outcome({ ending, winner, you }: GameSummary): string {
  if (ending === null) return "Resume";
  return winner === null ? "Draw" : winner === you ? "Won" : "Lost";
}

export function RecentGames() {
  const { data: games, error } = useFetched<GameSummary[]>("/games");
  return (
    <section className="recent">
      <h2>Your games</h2>
      <Problem>{error}</Problem>
      {!games && !error && <Loading what="Loading" />}
      {games?.length === 0 && <p className="hint">None yet. Only you will be able to see them.</p>}
      <ul>
        {games?.map((game) => (
          <li key={game.id}>
            <Link href={`/game/${game.id}`}>
              <span className="disc" data-color={game.you} title={`You played ${game.you}`} />
              <bdi>{game.opponent.name}</bdi>
              <small>
                {describeTerms(game.terms)} · {DAY.format(game.began_at)}
              </small>
              <b data-outcome={outcome(game)}>{outcome(game)}</b>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
