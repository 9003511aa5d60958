import { Link, useLocation } from "wouter";
import { useAccount } from "../accounts/me";
import { api, useEvery, useFetched } from "../infra/api";
import { Field, Form, Tick } from "../infra/Form";
import { Loading, Problem } from "../infra/Notice";
import { ClockChooser, chosenGame, ModeChooser } from "../lobby/GameChooser";
import type { ArenaSettings, ListedArena } from "../protocol";
import { count, describeArena, WHEN } from "./words";

function NewArena() {
  const [, navigate] = useLocation();
  async function create(fields: Record<string, string>): Promise<void> {
    const { mode, clock } = chosenGame();
    if (!clock) throw new Error("An arena needs a clock.");
    const settings: ArenaSettings = {
      name: fields.arena ?? "",
      mode,
      clock,
      rated: "rated" in fields,
      listed: "listed" in fields,
      berserk: "berserk" in fields,
      first_move_s: Number(fields.first),
      starts_at: fields.start ? new Date(fields.start).getTime() : 0,
      length_s: Math.round(60 * Number(fields.minutes)),
    };
    navigate(`/arena/${(await api<ListedArena>("/arenas", "POST", settings)).id}`);
  }
  return (
    <Form button="Create the arena" kind="primary" onSubmit={create}>
      <Field label="The arena’s name" name="arena" maxLength={24} defaultValue="Club arena" />
      <ModeChooser />
      <ClockChooser minutes={[3, 5, 10]} />
      <Field label="Start, if not at once" name="start" type="datetime-local" required={false} />
      <div className="buttons">
        <Field
          label="Minutes it lasts"
          name="minutes"
          type="number"
          min={1}
          max={720}
          defaultValue={60}
        />
        <Field
          label="Seconds to begin"
          name="first"
          type="number"
          min={5}
          max={300}
          defaultValue={30}
        />
      </div>
      <div className="switches">
        <Tick name="rated">Rated, and so for members only</Tick>
        <Tick name="listed" on>
          List it. Otherwise only its link leads there
        </Tick>
        <Tick name="berserk" on>
          Players may go berserk
        </Tick>
      </div>
    </Form>
  );
}

export function ArenasPage() {
  const member = useAccount()?.member;
  const { data: arenas, error } = useFetched<ListedArena[]>("/arenas", useEvery(10_000));
  return (
    <main className="page columns">
      <title>Arenas · Parlor</title>
      <h1>Arenas</h1>
      <section className="card">
        <h2>Play as many as you can</h2>
        <Problem>{error}</Problem>
        {!arenas && !error && <Loading what="Looking" />}
        {arenas?.length === 0 && <p className="hint">None is planned.</p>}
        <ul className="rows">
          {arenas?.map(({ id, settings, stage, entrants }) => (
            <li key={id}>
              <div>
                <Link href={`/arena/${id}`}>
                  <bdi>{settings.name}</bdi>
                </Link>
                <br />
                <small>
                  {describeArena(settings)} · {count(entrants, "player")}
                </small>
              </div>
              <small>
                {
                  {
                    waiting: WHEN.format(settings.starts_at),
                    running: "Now",
                    finished: "Finished",
                  }[stage]
                }
              </small>
            </li>
          ))}
        </ul>
      </section>
      <section className="card">
        <h2>Hold one</h2>
        {member ? (
          <NewArena />
        ) : (
          <p className="hint">
            Any <Link href="/join">member</Link> can hold an arena.
          </p>
        )}
      </section>
    </main>
  );
}
