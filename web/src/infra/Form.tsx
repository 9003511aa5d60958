import { type InputHTMLAttributes, type ReactNode, useState } from "react";
import { useAction } from "./api";
import { Problem } from "./Notice";

export function Field({
  label,
  ...input
}: { label: string } & InputHTMLAttributes<HTMLInputElement>) {
  return (
    <label className="field">
      {label}
      <input type="text" required {...input} />
    </label>
  );
}

export const NEW_PASSWORD = {
  type: "password",
  name: "password",
  autoComplete: "new-password",
  minLength: 8,
  maxLength: 256,
};

interface Props {
  button: string;
  kind?: "primary" | "danger";
  /** Given each field's text by its name. It may return a sentence to show when it is done. */
  onSubmit: (fields: Record<string, string>) => Promise<unknown>;
  disabled?: boolean;
  children?: ReactNode;
}

export function Form({ button, kind, onSubmit, disabled, children }: Props) {
  const { busy, error, run } = useAction();
  const [done, setDone] = useState<unknown>();
  return (
    <form
      className="form"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = Object.fromEntries(new FormData(event.currentTarget)) as Record<
          string,
          string
        >;
        setDone(undefined);
        run(() => onSubmit(fields).then(setDone));
      }}
    >
      {children}
      <Problem>{error}</Problem>
      {typeof done === "string" && <p role="status">{done}</p>}
      <button type="submit" className={kind} disabled={busy || disabled}>
        {button}
      </button>
    </form>
  );
}

export function CopyLink({ label, url }: { label: string; url: string }) {
  return <Field label={label} readOnly value={url} onFocus={(event) => event.target.select()} />;
}

/** It is among the form's fields only if it is ticked. */
export function Tick({ name, on, children }: { name: string; on?: boolean; children: string }) {
  return (
    <label className="switch">
      <input type="checkbox" name={name} defaultChecked={on} />
      {children}
    </label>
  );
}
