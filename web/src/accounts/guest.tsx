import { useState } from "react";
import { api } from "../infra/api";
import { refreshMe, useAccount } from "./me";

/** A guest's name: a field to edit it in, and `comeIn` to call before anything that needs a player. */
export function useGuest() {
  const account = useAccount();
  const [typed, setTyped] = useState<string>();
  const field = !account?.member && (
    <label className="field">
      Your name
      <input
        type="text"
        value={typed ?? account?.name ?? ""}
        placeholder="Guest"
        maxLength={24}
        autoComplete="nickname"
        onChange={(event) => setTyped(event.target.value)}
      />
    </label>
  );
  async function comeIn(): Promise<void> {
    const { account: current } = await refreshMe();
    const name = (typed ?? current?.name)?.trim() || "Guest";
    if (current?.member || name === current?.name) return;
    await api("/me", "PUT", { name });
    await refreshMe();
  }
  return { field, comeIn };
}
