import { useFetched } from "../infra/api";
import { DeadEnd, Loading } from "../infra/Notice";
import { PlayerBar } from "../play/PlayerBar";
import { Replay } from "../play/Replay";
import type { ArchivedGame } from "../protocol";
import { scoreText } from "./GameRows";

export function ImportedGamePage({ id }: { id: string }) {
  const { data: game, error } = useFetched<ArchivedGame>(`/games/${encodeURIComponent(id)}`);
  if (error) return <DeadEnd title="No game here">{error}</DeadEnd>;
  if (!game) return <Loading what="Finding the game" />;
  const { tags } = game;
  const bottom = game.you ?? "white";
  return (
    <main className="table" data-over>
      <title>{`${tags.White ?? "?"} – ${tags.Black ?? "?"} · Parlor`}</title>
      <Replay
        id={id}
        start={game.start}
        moves={game.moves}
        orientation={bottom}
        score={scoreText(tags.Result ?? "*")}
        summary={[tags.Event, tags.Date].filter((tag) => tag && !tag.startsWith("?")).join(" · ")}
        bar={(color, clock) => {
          const side = color === "white" ? "White" : "Black";
          return (
            <PlayerBar
              color={color}
              yours={color === bottom}
              name={tags[side] ?? "?"}
              rating={tags[`${side}Elo`]}
              clock={clock ?? null}
            />
          );
        }}
      />
    </main>
  );
}
