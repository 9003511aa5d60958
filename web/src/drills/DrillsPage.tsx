import { useLocation } from "wouter";
import { useGuest } from "../accounts/guest";
import { useAction, useFetched } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { Progress } from "../protocol";
import { DRILLS, describeProgress } from "./drills";

export function DrillsPage() {
  const [, navigate] = useLocation();
  const { comeIn } = useGuest();
  const { error, run } = useAction();
  const { data: progress } = useFetched<Progress[]>("/drills");
  return (
    <main className="page slim">
      <title>Drills · Parlor</title>
      <h1>Blindfold drills</h1>
      <section className="card">
        <p className="hint">
          Each is asked aloud and answered by voice or typing, with no board. They get harder as you
          get them right.
        </p>
        <Problem>{error}</Problem>
        <ul className="rows">
          {Object.entries(DRILLS).map(([drill, { name, summary }]) => {
            const done = progress?.find((one) => one.drill === drill);
            return (
              <li key={drill}>
                <div>
                  <b>{name}</b>
                  <p className="hint">{summary}</p>
                  {done && <p className="hint">{describeProgress(done)}</p>}
                </div>
                <button
                  type="button"
                  aria-label={`Begin ${name}`}
                  onClick={() => run(() => comeIn().then(() => navigate(`/drills/${drill}`)))}
                >
                  Begin
                </button>
              </li>
            );
          })}
        </ul>
      </section>
    </main>
  );
}
