import { useState } from "react";
import { api, useFetched } from "../infra/api";
import type { Player } from "../protocol";

/** The player's name: a field to edit it in, and `signIn` to call before anything that needs it. */
export function useGuest() {
  const { data: known } = useFetched<Player | null>("/me");
  const [typed, setTyped] = useState<string>();
  const name = typed ?? known?.name ?? "";
  const field = (
    <label className="field">
      Your name
      <input
        type="text"
        value={name}
        placeholder="Guest"
        maxLength={24}
        autoComplete="nickname"
        onChange={(event) => setTyped(event.target.value)}
      />
    </label>
  );
  async function signIn(): Promise<void> {
    const current = await api<Player | null>("/me");
    const wanted = (typed ?? current?.name)?.trim() || "Guest";
    if (wanted !== current?.name) await api("/me", "PUT", { name: wanted });
  }
  return { known, field, signIn };
}
