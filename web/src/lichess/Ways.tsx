import { useEffect, useState } from "react";
import { Choices, Switch } from "../infra/Choices";
import { Field, Form } from "../infra/Form";
import { ClockChooser, ColorChooser, choose, chosenGame, ModeChooser } from "../lobby/GameChooser";
import { useSettings } from "../settings/settings";
import { call, stream } from "./calls";
import { whyNot } from "./speeds";
import { challenge, playTheAi, seek, shareLink } from "./starts";

const WAYS = { seek: "Anybody", name: "By name", link: "By link", ai: "Computer" };
const BUTTONS = {
  seek: "Find an opponent",
  name: "Challenge",
  link: "Make the link",
  ai: "Play lichess’s computer",
};
const IDS_A_CALL = 100;
const MOST_FOLLOWED = 500;

async function followedOnline(): Promise<string[]> {
  const ids: string[] = [];
  for await (const { id } of stream<{ id: string }>("/rel/following"))
    if (ids.push(id) === MOST_FOLLOWED) break;
  const names: string[] = [];
  while (ids.length > 0) {
    const found = await call<{ name: string; online?: boolean }[]>(
      `/users/status?ids=${ids.splice(0, IDS_A_CALL)}`,
    );
    names.push(...found.filter(({ online }) => online).map(({ name }) => name));
  }
  return names;
}

function Whom() {
  const [name, setName] = useState("");
  const [online, setOnline] = useState<string[] | string>("Looking for the players you follow…");
  useEffect(
    () => void followedOnline().then(setOnline, ({ message }: Error) => setOnline(message)),
    [],
  );
  return (
    <>
      <Field
        label="Their lichess name"
        name="name"
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      {typeof online === "string" || online.length === 0 ? (
        <p className="hint">{online.length > 0 ? online : "Nobody whom you follow is online."}</p>
      ) : (
        <Choices
          legend="Followed and online"
          value={name}
          options={online.map((one) => [one, one] as const)}
          onChange={setName}
        />
      )}
    </>
  );
}

export function Ways({ onAsked }: { onAsked?: () => void }) {
  const [way, setWay] = useState<keyof typeof WAYS>("seek");
  const { clock, rated } = useSettings(({ game }) => game);
  const reason = whyNot(way === "seek" ? "seek" : "challenge", {
    clock,
    rated: rated && way !== "ai",
  });

  async function start({ name = "", level }: Record<string, string>): Promise<void> {
    const choice = chosenGame();
    if (way === "seek") seek(choice);
    else if (way === "name") challenge(name.trim().replace(/^@/, ""), choice);
    else if (way === "link") shareLink(choice);
    else playTheAi(choice, Number(level));
    onAsked?.();
  }

  return (
    <Form button={BUTTONS[way]} kind="primary" onSubmit={start} disabled={reason !== undefined}>
      <Choices
        legend="Opponent"
        value={way}
        options={Object.entries(WAYS) as [typeof way, string][]}
        onChange={setWay}
      />
      {way === "name" && <Whom />}
      {way === "ai" && (
        <Field label="Level, 1 to 8" name="level" type="number" min={1} max={8} defaultValue={3} />
      )}
      <ModeChooser />
      <ClockChooser
        key={way}
        minutes={way === "seek" ? [10, 15, 30] : [3, 5, 10, 30]}
        untimed={way !== "seek"}
      />
      <p className="hint">
        {reason ??
          `lichess allows ${way === "seek" ? "rapid and slower for a seek, and picks the colours" : "blitz and slower for a challenge, or no clock"}.`}
      </p>
      {way !== "seek" && <ColorChooser />}
      {way !== "ai" && (
        <Switch on={rated} onChange={(rated) => choose({ rated })}>
          Rated on lichess
        </Switch>
      )}
    </Form>
  );
}
