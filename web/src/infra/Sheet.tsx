import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";
import { LiveRegion } from "../voice/LiveRegion";
import { Offline } from "./Offline";

/** A page over the page, so that a game stays connected behind it. */
export function Sheet(props: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const title = useId();
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className="sheet" aria-labelledby={title} onClose={props.onClose}>
      <div className="heading">
        <h2 id={title}>{props.title}</h2>
        <button
          type="button"
          className="quiet"
          aria-label="Close"
          onClick={() => dialog.current?.close()}
        >
          <X />
        </button>
      </div>
      {props.children}
      <Offline />
      {/* The page's own is out of a screen reader's reach while this is open. */}
      <LiveRegion />
    </dialog>
  );
}
