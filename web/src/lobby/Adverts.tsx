import { useLocation } from "wouter";
import { api, useAction } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { Advert, GameLink } from "../protocol";
import { MemberLink, ratingText } from "../standings/MemberLink";
import { useAdverts } from "./lobby";
import { describeChoice } from "./terms";

export function Adverts({ comeIn }: { comeIn: () => Promise<void> }) {
  const [, navigate] = useLocation();
  const { data: adverts, error: unlisted, reload } = useAdverts();
  const { busy, error, run } = useAction();

  async function take({ id, yours }: Advert): Promise<void> {
    if (yours) return api(`/adverts/${id}`, "DELETE").then(reload);
    await comeIn();
    navigate(`/game/${(await api<GameLink>(`/adverts/${id}/join`, "POST")).game}`);
  }

  return (
    <section>
      <h2>Open adverts</h2>
      <Problem>{error ?? unlisted}</Problem>
      {adverts?.length === 0 && (
        <p className="hint">None just now. Post one, and anybody here can take it up.</p>
      )}
      <ul className="rows">
        {adverts?.map((advert) => (
          <li key={advert.id}>
            <div>
              {advert.host.member ? (
                <MemberLink name={advert.host.name} />
              ) : (
                <bdi>{advert.host.name}</bdi>
              )}{" "}
              <small>{advert.rating ? ratingText(advert.rating) : "guest"}</small>
              <br />
              <small>{describeChoice(advert.choice)}</small>
            </div>
            <button type="button" disabled={busy} onClick={() => run(() => take(advert))}>
              {advert.yours ? "Withdraw" : "Play"}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
