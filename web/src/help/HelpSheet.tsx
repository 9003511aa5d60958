import { useFetched } from "../infra/api";
import { Loading, Problem } from "../infra/Notice";
import { Sheet } from "../infra/Sheet";
import type { Help } from "../protocol";

export function HelpSheet({ onClose }: { onClose: () => void }) {
  const { data, error } = useFetched<Help>("/help");
  return (
    <Sheet title="What can I say?" onClose={onClose}>
      <p className="hint">
        Speak or type any of these. If the wrong move is played, say “no” and the right one within
        two seconds.
      </p>
      <Problem>{error}</Problem>
      {!data && !error && <Loading what="Loading" />}
      {data?.topics.map(({ title, examples }) => (
        <section key={title} className="topic">
          <h3>{title}</h3>
          <dl>
            {examples.map(({ say, means }) => (
              <div key={say}>
                <dt>{say}</dt>
                <dd>{means}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Sheet>
  );
}
