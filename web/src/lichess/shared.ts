import { create } from "zustand";
import { persist } from "zustand/middleware";

/** A store that all of this browser's tabs have in common, and that outlasts them. */
export function shared<State extends object>(name: string, first: State) {
  const store = create<State>()(persist(() => first, { name: `parlor.lichess.${name}` }));
  addEventListener("storage", ({ key }) => key?.endsWith(name) && store.persist.rehydrate());
  return store;
}
