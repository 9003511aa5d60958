import { useEffect, useRef } from "react";

interface Props {
  label: string;
  /** A deed is something done, such as a wave, and not said. */
  lines: { id: number; name: string; text: string; deed?: string }[];
}

/** It keeps its newest line in view. */
export function ChatLog({ label, lines }: Props) {
  const list = useRef<HTMLOListElement>(null);
  const newest = lines.at(-1)?.id;
  useEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }), [newest]);
  return lines.length === 0 ? null : (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <ol ref={list} className="chat-log" aria-label={label} tabIndex={0}>
      {lines.map(({ id, name, text, deed }) => (
        <li key={id} data-deed={deed !== undefined}>
          <b>
            <bdi>{name}</bdi>
          </b>{" "}
          <bdi>{text}</bdi>
        </li>
      ))}
    </ol>
  );
}
