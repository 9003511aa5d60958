import { Link } from "wouter";
import { Problem } from "../infra/Notice";
import { describeTerms } from "../lobby/terms";
import { type GamePage, type GameSummary, other } from "../protocol";

const RECENT = 5;
const HERE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
/** A PGN date has no time zone, and is shown as it was written. */
const AS_WRITTEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeZone: "UTC" });

export const scoreText = (score: string): string =>
  score.replaceAll("1/2", "½").replace("-", "–").replace("*", "No result");

function outcome({ live, score, you }: GameSummary): string {
  if (live) return "Resume";
  if (score === "1/2-1/2") return "Draw";
  if (!you || score === "*") return scoreText(score);
  return (score === "1-0") === (you === "white") ? "Won" : "Lost";
}

export function GameRows({ games }: { games: GameSummary[] }) {
  return (
    <ul className="games">
      {games.map((game) => (
        <li key={game.id}>
          <Link href={`/${game.terms ? "game" : "archive"}/${game.id}`}>
            {game.you && (
              <span
                className="disc"
                data-color={game.you}
                role="img"
                aria-label={`You played ${game.you}`}
              />
            )}
            <div className="who">
              <bdi>{game.you ? game[other(game.you)] : `${game.white} – ${game.black}`}</bdi>
              <small>
                {game.terms ? describeTerms(game.terms) : game.uploaded ? "Uploaded" : "Imported"} ·{" "}
                {(game.terms ? HERE : AS_WRITTEN).format(game.played_at)}
              </small>
            </div>
            <b data-outcome={outcome(game)}>{outcome(game)}</b>
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** The latest, at the top of the page: its clock may be running. */
export function UnfinishedGame({ games = [] }: { games?: GameSummary[] }) {
  const game = games.find(({ live }) => live);
  if (!game?.you) return null;
  return (
    <p className="notice">
      <span>
        Your game with <bdi>{game[other(game.you)]}</bdi> is not over.
      </span>
      <Link className="button primary" href={`/game/${game.id}`}>
        Back to it
      </Link>
    </p>
  );
}

export function RecentGames({ data, error }: { data?: GamePage; error?: string }) {
  if (!data?.games.length) return <Problem>{error}</Problem>;
  return (
    <section>
      <h2>
        Your games{" "}
        <small>
          <Link href="/archive">See all</Link>
        </small>
      </h2>
      <GameRows games={data.games.filter((game, place) => game.live || place < RECENT)} />
    </section>
  );
}
