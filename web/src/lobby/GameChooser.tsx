import { Eye, EyeOff, MousePointer2 } from "lucide-react";
import { useState } from "react";
import { useAccount, useMe } from "../accounts/me";
import { Choices, Switch } from "../infra/Choices";
import type { GameChoice, Minutes, Mode } from "../protocol";
import { change, useSettings } from "../settings/settings";
import { describeClock, MODES } from "./terms";

const ICONS = { easy: Eye, blindfold: EyeOff, board: MousePointer2 };
const clocks = (minutes: number[], untimed: boolean): Record<string, Minutes | null> =>
  Object.fromEntries(
    [...minutes.map((n) => ({ base_s: 60 * n, increment_s: 0 })), ...(untimed ? [null] : [])].map(
      (one) => [describeClock(one), one],
    ),
  );

function Amount(props: {
  label: string;
  value: number;
  step: number;
  onChange: (value: number) => void;
}) {
  return (
    <label className="field">
      {props.label}
      <input
        type="number"
        required
        min={0}
        max={180}
        step={props.step}
        defaultValue={props.value}
        onChange={(event) =>
          event.target.validity.valid && props.onChange(event.target.valueAsNumber)
        }
      />
    </label>
  );
}

/** A guest's games are never rated, whatever a member last chose on this device. */
export function chosenGame(): GameChoice {
  const { game } = useSettings.getState();
  return { ...game, rated: game.rated && (useMe.getState().welcome?.account?.member ?? false) };
}

export const choose = (changes: Partial<GameChoice>) =>
  change({ game: { ...useSettings.getState().game, ...changes } });

export function ModeChooser() {
  return (
    <Choices
      legend="Mode"
      className="modes"
      value={useSettings(({ game }) => game.mode)}
      options={(Object.keys(MODES) as Mode[]).map((mode) => {
        const Icon = ICONS[mode];
        const label = (
          <>
            <Icon />
            <b>{MODES[mode].name}</b>
            <small>{MODES[mode].summary}</small>
          </>
        );
        return [mode, label] as const;
      })}
      onChange={(mode) => choose({ mode })}
    />
  );
}

export function ClockChooser({
  minutes = [5, 10],
  untimed = true,
}: {
  minutes?: number[];
  untimed?: boolean;
}) {
  const clock = useSettings(({ game }) => game.clock);
  const usual = clocks(minutes, untimed);
  const [custom, setCustom] = useState(clock !== null && !(describeClock(clock) in usual));
  return (
    <>
      <Choices
        legend="Clock"
        value={custom ? "Custom" : describeClock(clock)}
        options={[...Object.keys(usual), "Custom"].map((name) => [name, name] as const)}
        onChange={(name) => {
          setCustom(name === "Custom");
          choose({
            clock: name === "Custom" ? { base_s: 900, increment_s: 10 } : (usual[name] ?? null),
          });
        }}
      />
      {custom && clock && (
        <div className="buttons">
          <Amount
            label="Minutes each"
            value={clock.base_s / 60}
            step={0.25}
            onChange={(minutes) => choose({ clock: { ...clock, base_s: minutes * 60 } })}
          />
          <Amount
            label="Seconds a move"
            value={clock.increment_s}
            step={1}
            onChange={(increment_s) => choose({ clock: { ...clock, increment_s } })}
          />
        </div>
      )}
    </>
  );
}

export function ColorChooser() {
  return (
    <Choices
      legend="Your colour"
      value={useSettings(({ game }) => game.color)}
      options={[
        ["white", "White"],
        ["random", "Random"],
        ["black", "Black"],
      ]}
      onChange={(color) => choose({ color })}
    />
  );
}

/** At a table the chair gives the colour, and anybody can watch. */
export function GameChooser({ atATable }: { atATable?: boolean }) {
  const member = useAccount()?.member;
  const game = useSettings((settings) => settings.game);
  return (
    <>
      <ModeChooser />
      <ClockChooser minutes={atATable ? [1, 3, 5, 10, 30] : undefined} />
      {!atATable && <ColorChooser />}
      <div className="switches">
        {member && (
          <Switch on={game.rated} onChange={(rated) => choose({ rated })}>
            Rated, against another member
          </Switch>
        )}
        {game.mode !== "board" && (
          <Switch on={game.strikes} onChange={(strikes) => choose({ strikes })}>
            Three illegal moves lose the game
          </Switch>
        )}
        {!(member && game.rated) && (
          <Switch on={game.hints} onChange={(hints) => choose({ hints })}>
            Both may ask for hints
          </Switch>
        )}
        {!atATable && (
          <Switch on={game.watchable} onChange={(watchable) => choose({ watchable })}>
            Others may watch
          </Switch>
        )}
      </div>
    </>
  );
}
