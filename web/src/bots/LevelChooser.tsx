import { useFetched } from "../infra/api";
import type { Level } from "../protocol";
import { change, useSettings } from "../settings/settings";

export function LevelChooser() {
  const chosen = useSettings((settings) => settings.level);
  const { data: levels } = useFetched<Level[]>("/levels");
  const missing = levels?.filter((level) => level.missing) ?? [];
  return (
    <div>
      <label className="field inline">
        The computer’s level
        <select value={chosen} onChange={(event) => change({ level: Number(event.target.value) })}>
          {levels?.map(({ number, rating, missing }) => (
            <option key={number} value={number} disabled={missing !== null}>
              {number}: about {rating}
            </option>
          ))}
        </select>
      </label>
      {missing[0] && (
        <p className="hint">
          Levels {missing[0].number} to {missing.at(-1)?.number} are missing. {missing[0].missing}
        </p>
      )}
    </div>
  );
}
