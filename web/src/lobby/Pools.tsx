import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import { useSpokenQuestion } from "../handsfree/concierge";
import { Switch } from "../infra/Choices";
import { Form } from "../infra/Form";
import { Problem } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { Sheet } from "../infra/Sheet";
import { clockFace } from "../play/game";
import type { Pool } from "../protocol";
import { change, useSettings } from "../settings/settings";
import { say } from "../voice/announcer";
import { playTheComputer, seek, useLobby } from "./lobby";
import { describeClock, MODES } from "./terms";

export function Pools({ onChoose }: { onChoose: (pool: Pool) => void }) {
  const { crowd, problem, lost } = useLobby();
  useOutage(Boolean(lost));
  const watchable = useSettings((settings) => settings.watchable_in_pools);
  const waiting = crowd?.pools.reduce((sum, pool) => sum + pool.waiting, 0);
  return (
    <section>
      <h2>
        Quick pairing{" "}
        <small>{crowd ? `${crowd.online} online · ${waiting} waiting` : "Connecting…"}</small>
      </h2>
      <div className="pools">
        {crowd?.pools.map((pool) => (
          <button key={pool.name} type="button" onClick={() => onChoose(pool)}>
            <small>{MODES[pool.mode].name}</small> <b>{describeClock(pool.clock)}</b>{" "}
            {pool.waiting > 0 && <small className="waiting">{pool.waiting} waiting</small>}
          </button>
        ))}
      </div>
      <Switch on={watchable} onChange={(watchable_in_pools) => change({ watchable_in_pools })}>
        Let others watch my pool games
      </Switch>
      <Problem>{problem}</Problem>
    </section>
  );
}

export function SeekingSheet() {
  const { seeking, crowd, lost } = useLobby();
  const [, navigate] = useLocation();
  const [, setSeconds] = useState(0);
  const waiting = seeking !== undefined;
  useOutage(Boolean(lost) && waiting);
  useEffect(() => {
    const timer = waiting
      ? setInterval(() => setSeconds((seconds) => seconds + 1), 1000)
      : undefined;
    return () => clearInterval(timer);
  }, [waiting]);
  const named = (names: string[] = []) =>
    crowd?.pools.filter((pool) => names.includes(pool.name)) ?? [];
  const pools = named(seeking?.pools);
  const [first] = pools;
  const settle = async () =>
    navigate(
      `/game/${await playTheComputer({ mode: first?.mode, clock: first?.clock }, "nearest")}`,
    );
  useSpokenQuestion(
    seeking?.computer_offered ? "Nobody has come yet. Play the computer instead?" : undefined,
    (yes) => (yes ? settle() : say("Still looking.")),
  );
  if (!seeking || !first) return null;
  const { mode } = first;

  return (
    <Sheet title="Finding an opponent" onClose={() => seek([])}>
      <p>
        <b>
          {MODES[mode].name} · {pools.map((pool) => describeClock(pool.clock)).join(" or ")}
        </b>
        <br />
        <small>
          {crowd?.online} online · waiting for {clockFace(performance.now() - seeking.since, false)}
        </small>
      </p>
      <div className="form" aria-live="polite">
        {named(seeking.also_offered).map((pool) => (
          <button key={pool.name} type="button" onClick={() => seek([...seeking.pools, pool.name])}>
            Also look for {describeClock(pool.clock)}
          </button>
        ))}
        {seeking.computer_offered && (
          <Form button="Play the computer instead" kind="primary" onSubmit={settle} />
        )}
      </div>
      <button type="button" onClick={() => seek([])}>
        Stop looking
      </button>
    </Sheet>
  );
}
