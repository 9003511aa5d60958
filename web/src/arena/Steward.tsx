import { useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { api } from "../infra/api";
import { useOutage } from "../infra/outage";
import { useLobby } from "../lobby/lobby";
import { useOccupation } from "../play/session";
import type { ListedArena } from "../protocol";
import { say, sayAfterwards } from "../voice/announcer";
import { refuse, useErrands } from "../voice/errands";
import { enter, useArena, useEntry } from "./line";
import { count, sayStandings, yourPlace } from "./words";

/** Looks after a player who is in an arena, wherever they go: takes them to their games, and says how they stand. */
export function Steward() {
  const [path, navigate] = useLocation();
  const { arena, playing } = useEntry();
  const shown = /^\/arena\/(.+)/.exec(path)?.[1];
  const followed = useArena(arena);
  const looking = useArena(shown);
  const busy = useOccupation(({ session }) => session !== undefined);
  const { standings, yours } = followed ?? {};
  useOutage(followed?.link.state === "lost" && !busy);
  const game = playing ? yours?.game : undefined;

  function step(state: "paused" | "withdrawn", words: string): void {
    if (arena) enter(arena, state);
    (arena ? say : refuse)(arena ? words : "You are not in an arena.");
  }
  useErrands({
    join_arena: async () => {
      const next =
        shown ??
        arena ??
        (await api<ListedArena[]>("/arenas")).find(({ stage }) => stage !== "finished")?.id;
      if (!next) return refuse("No arena is planned.");
      enter(next, "playing");
      if (!path.startsWith("/room/")) navigate(`/arena/${next}`);
      say("You are in the arena. Your games will be announced.");
    },
    pause: () => step("paused", "Paused. To go on, say: join the arena."),
    withdraw: () => step("withdrawn", "You have withdrawn."),
    standings: () => {
      const about = followed ?? looking;
      return about ? say(...sayStandings(about)) : refuse("You are not in an arena.");
    },
  });

  useEffect(() => void (game && useLobby.setState({ found: { game, sought: true } })), [game]);

  const games = yours?.standing?.sheet.length;
  const stage = standings?.stage;
  const before = useRef({ games, stage });
  useEffect(() => {
    const was = before.current;
    before.current = { games: games ?? was.games, stage };
    if (!followed) return;
    if (was.stage && stage === "finished") sayAfterwards(...sayStandings(followed));
    else if (was.stage === "waiting" && stage === "running" && !game) say("The arena has begun.");
    else if (games && was.games !== undefined && games > was.games) {
      sayAfterwards(
        ...yourPlace(followed),
        ...(yours?.state === "paused" ? ["You are paused. To go on, say: join the arena."] : []),
      );
    }
  }, [games, stage]);
  const cancelled = followed?.link.state === "refused" && followed.link.reason;
  useEffect(() => void (cancelled && sayAfterwards(cancelled)), [cancelled]);
  const over = stage === "finished" || followed?.link.state === "refused";
  useEffect(() => void (over && useEntry.setState({ arena: undefined, playing: false })), [over]);

  if (!arena || !standings || busy || shown === arena) return null;
  return (
    <div className="notice">
      <span>
        <bdi>{standings.settings.name}</bdi>:{" "}
        {yours?.standing && `${count(yours.standing.points, "point")}. `}
        {!playing
          ? "Paused."
          : stage === "waiting"
            ? "Not begun yet."
            : "Your next game is coming."}
      </span>
      <Link className="button" href={`/arena/${arena}`}>
        Standings
      </Link>
      <button type="button" onClick={() => enter(arena, playing ? "paused" : "playing")}>
        {playing ? "Pause" : "Go on"}
      </button>
    </div>
  );
}
