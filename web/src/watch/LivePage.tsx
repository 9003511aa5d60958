import { Link } from "wouter";
import { useEvery, useFetched } from "../infra/api";
import { Loading, Problem } from "../infra/Notice";
import { describeTerms } from "../lobby/terms";
import { Board } from "../play/Board";
import type { LiveGame, SeenPlayer } from "../protocol";
import { ratingText } from "../standings/MemberLink";

const Named = ({ name, rating }: SeenPlayer) => (
  <>
    <bdi>{name}</bdi> <small>{rating && ratingText(rating)}</small>
  </>
);

export function LivePage() {
  const { data: games, error } = useFetched<LiveGame[]>("/live-games", useEvery(3000));
  return (
    <main className="page">
      <title>Live games · Parlor</title>
      <h1>Live games</h1>
      <Problem>{error}</Problem>
      {!games && !error && <Loading what="Looking" />}
      {games?.length === 0 && (
        <p className="card">
          Nothing is being played in the open just now. Games in pools, rooms and arenas appear
          here.
        </p>
      )}
      <ul className="previews">
        {games?.map(({ sight, viewers }) => (
          <li key={sight.game}>
            <Link href={`/watch/${sight.game}`}>
              <div inert>
                <Board
                  placement={sight.placement ?? "8/8/8/8/8/8/8/8"}
                  orientation="white"
                  turn={sight.turn}
                  lastMove={sight.last}
                />
              </div>
              <p>
                <Named {...sight.white} /> – <Named {...sight.black} />
              </p>
              <small>
                {sight.terms && describeTerms({ ...sight.terms, watchable: false })} · {viewers}{" "}
                watching
              </small>
            </Link>
          </li>
        ))}
      </ul>
    </main>
  );
}
