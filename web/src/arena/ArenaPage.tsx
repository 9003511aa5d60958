import { Download, Flame } from "lucide-react";
import { Link, useLocation } from "wouter";
import { useGuest } from "../accounts/guest";
import { api, useAction, useEvery } from "../infra/api";
import { CopyLink } from "../infra/Form";
import { DeadEnd, Loading, Problem } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { clockFace } from "../play/game";
import type { Standing } from "../protocol";
import { enter, useArena } from "./line";
import { count, describeArena, WHEN } from "./words";

const RECENT_GAMES = 12;

function Podium({ top }: { top: Standing[] }) {
  return (
    <ol className="podium" aria-label="Podium">
      {top.slice(0, 3).map(({ rank, name, points }) => (
        <li key={rank}>
          <b>
            <bdi>{name}</bdi>
          </b>
          <small>{count(points, "point")}</small>
          <span>{rank}</span>
        </li>
      ))}
    </ol>
  );
}

function Table({ rows, own }: { rows: Standing[]; own?: number }) {
  return (
    <table className="standings">
      <thead>
        <tr>
          <th>Rank</th>
          <th>Player</th>
          <th>Games</th>
          <th>Points</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ rank, name, sheet, points, on_fire, withdrawn }) => (
          <tr key={rank} aria-current={rank === own || undefined}>
            <td>{rank}</td>
            <th scope="row">
              <bdi>{name}</bdi> {withdrawn && <small>withdrawn</small>}
            </th>
            <td className="sheet-of-points">{`${sheet.length > RECENT_GAMES ? "… " : ""}${sheet.slice(-RECENT_GAMES).join(" ")}`}</td>
            <td>
              {on_fire && <Flame role="img" aria-label="On a streak" />} <b>{points}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ArenaPage({ id }: { id: string }) {
  const { link, standings, yours } = useArena(id) ?? {};
  const [, navigate] = useLocation();
  const guest = useGuest();
  const { error, run } = useAction();
  useEvery(1000);
  useOutage(link?.state === "lost");
  if (link?.state === "refused") return <DeadEnd title="No arena here">{link.reason}</DeadEnd>;
  if (!standings) return <Loading what="Finding the arena" />;
  const { settings, stage, top, leading } = standings;
  const left = clockFace(
    Math.max(0, standings.left_ms - (performance.now() - standings.receivedAt)),
    false,
  );
  const own = yours?.standing;
  const inIt = yours?.state === "playing" || yours?.state === "paused";
  const cancel = () =>
    confirm("Cancel this arena for everybody?") &&
    run(() => api(`/arenas/${id}`, "DELETE").then(() => navigate("/arenas")));
  return (
    <main className="page slim arena">
      <title>{`${settings.name} · Parlor`}</title>
      <section className="card">
        <header>
          <h1>
            <bdi>{settings.name}</bdi>
          </h1>
          <p role="timer">
            {stage === "finished"
              ? "Finished"
              : stage === "waiting"
                ? `Begins in ${left}`
                : `${left} left`}
          </p>
        </header>
        <p className="hint">
          {describeArena(settings)}, from {WHEN.format(settings.starts_at)}. A win is 2 points and a
          draw 1, doubled after two wins in a row. You have {settings.first_move_s} s for your first
          move.
          {settings.berserk &&
            " Going berserk before it halves your time, for a point more if you win."}
        </p>
        {stage === "finished" ? (
          <Podium top={top.filter(({ points }) => points > 0)} />
        ) : (
          <>
            {!inIt && guest.field}
            {yours?.state === "playing" && !yours.game && (
              <p className="notice">
                {stage === "waiting"
                  ? "You are in. Keep this tab open."
                  : "Waiting for an opponent."}
              </p>
            )}
            <div className="buttons">
              {yours?.game && (
                <Link className="button primary" href={`/game/${yours.game}`}>
                  Go to your game
                </Link>
              )}
              {yours?.state === "playing" ? (
                <button type="button" onClick={() => enter(id, "paused")}>
                  Pause
                </button>
              ) : (
                <button
                  type="button"
                  className="primary"
                  onClick={() => run(() => guest.comeIn().then(() => enter(id, "playing")))}
                >
                  {inIt ? "Go on playing" : "Join the arena"}
                </button>
              )}
              {inIt && (
                <button type="button" onClick={() => enter(id, "withdrawn")}>
                  Withdraw
                </button>
              )}
              {leading && leading !== yours?.game && (
                <Link className="button" href={`/watch/${leading}`}>
                  Watch the leader
                </Link>
              )}
            </div>
          </>
        )}
        <Problem>{error}</Problem>
      </section>
      <section className="card">
        <h2>
          Standings <small>{count(standings.entrants, "player")}</small>
        </h2>
        {top.length > 0 ? (
          <Table rows={own && own.rank > top.length ? [...top, own] : top} own={own?.rank} />
        ) : (
          <p className="hint">Nobody has joined.</p>
        )}
        <CopyLink label="The arena’s link" url={standings.url} />
        <div className="buttons">
          <a className="button quiet" href={`/api/arenas/${id}/results.csv`}>
            <Download /> Results as CSV
          </a>
          {yours?.may_cancel && (
            <button type="button" className="quiet danger" onClick={cancel}>
              Cancel the arena
            </button>
          )}
        </div>
      </section>
    </main>
  );
}
