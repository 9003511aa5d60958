import { useEffect } from "react";

/** By then most pages have fetched what their heading needs. */
const SETTLES_IN_MS = 400;

function focusTheHeading(): void {
  const heading = document.querySelector<HTMLElement>("main h1");
  // A game introduces itself aloud, and a reader's voice would go into its microphone.
  const speaksForItself = document.querySelector(".capsule") !== null;
  if (!heading || speaksForItself || document.activeElement?.closest("main, dialog")) return;
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** Does for a link within the app what a page load would: starts at the top, and tells a screen reader. */
export function useArrival(): void {
  useEffect(() => {
    let timer: number | undefined;
    const arrive = () => {
      scrollTo(0, 0);
      clearTimeout(timer);
      timer = window.setTimeout(focusTheHeading, SETTLES_IN_MS);
    };
    addEventListener("pushState", arrive); // The router's own event. Going back keeps its place.
    return () => removeEventListener("pushState", arrive);
  }, []);
}
