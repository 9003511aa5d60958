import { useState } from "react";
import { request, useAction } from "../infra/api";
import { Problem } from "../infra/Notice";
import type { ImportProgress } from "../protocol";

const MAX_MEGABYTES = 64;
const SHOWN_NOTES = 500;

async function upload(file: File, onProgress: (progress: ImportProgress) => void): Promise<void> {
  if (file.size > MAX_MEGABYTES * 2 ** 20)
    throw new Error(`A file may be at most ${MAX_MEGABYTES} MB. Split it in two.`);
  const { body } = await request("/imports", { method: "POST", body: file });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader?.read().catch(() => undefined);
    if (!chunk?.value)
      throw new Error(
        "The import was interrupted. Import the file again: no game will be doubled.",
      );
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      const progress: ImportProgress = JSON.parse(line);
      onProgress(progress);
      if (progress.done) return;
    }
  }
}

export function Import({ onDone }: { onDone: () => void }) {
  const [progress, setProgress] = useState<ImportProgress>();
  const { busy, error, run } = useAction();
  const add = (next: ImportProgress) =>
    setProgress((before) => ({
      ...next,
      notes: [...(before?.notes ?? []), ...next.notes].slice(0, SHOWN_NOTES),
    }));
  return (
    <section className="card">
      <label className="field">
        Import a PGN file
        <input
          type="file"
          disabled={busy}
          onChange={({ target }) => {
            const file = target.files?.[0];
            setProgress(undefined);
            if (file)
              run(() =>
                upload(file, add).finally(() => {
                  target.value = "";
                  onDone();
                }),
              );
          }}
        />
      </label>
      {busy && <progress aria-label="Import" value={progress?.share} />}
      <Problem>{error}</Problem>
      {progress && (
        <>
          <p role="status">
            {progress.imported} imported, {progress.already_there} already there,{" "}
            {progress.unreadable} not read.
          </p>
          <p className="notes">{progress.notes.join("\n")}</p>
          {progress.unreadable > SHOWN_NOTES && (
            <p className="hint">Only the first {SHOWN_NOTES} are named here.</p>
          )}
        </>
      )}
    </section>
  );
}
