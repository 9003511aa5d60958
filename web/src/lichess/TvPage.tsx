import { useEffect, useState } from "react";
import { useSearchParams } from "wouter";
import { useGuest } from "../accounts/guest";
import { useAccount } from "../accounts/me";
import { useAction, useFetched } from "../infra/api";
import { Switch } from "../infra/Choices";
import { Problem } from "../infra/Notice";
import { useOutage } from "../infra/outage";
import { useWakeLock } from "../play/useWakeLock";
import type { Channel } from "../protocol";
import { isByEar } from "../voice/attention";
import { Onlooker } from "../watch/Onlooker";
import { useResultHeld } from "../watch/resultHeld";
import { useCommentary } from "../watch/useCommentary";
import { useTv } from "./useTv";

export default function TvPage() {
  const [query, setQuery] = useSearchParams();
  const { data: channels = [] } = useFetched<Channel[]>("/tv");
  const channel = (channels.find(({ key }) => key === query.get("channel")) ?? channels[0])?.key;
  const account = useAccount();
  const { comeIn } = useGuest();
  const { error, run } = useAction();
  const tv = useTv(account ? channel : undefined);
  const { seen, note } = useResultHeld(channel, tv);
  useOutage(Boolean(tv.lost));
  const [spoken, setSpoken] = useState(isByEar);
  useEffect(() => void (account || run(comeIn)), []);
  useCommentary(seen, spoken);
  useWakeLock();

  return (
    <main>
      <title>lichess TV · Parlor</title>
      <div className="tuner">
        <h1>lichess TV</h1>
        <select
          aria-label="Channel"
          value={channel}
          onChange={(event) => setQuery({ channel: event.target.value }, { replace: true })}
        >
          {channels.map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
        <Switch on={spoken} onChange={setSpoken}>
          Speak the moves
        </Switch>
        <Problem>{error}</Problem>
        {!seen && !error && <p role="status">{note || "Tuning in…"}</p>}
      </div>
      {seen && (
        <div className="table">
          <Onlooker seen={seen}>{note && <p className="hint">{note}</p>}</Onlooker>
        </div>
      )}
    </main>
  );
}
