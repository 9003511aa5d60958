import { useEffect, useRef } from "react";
import { useWatched } from "./useWatched";

interface Props {
  comments: { id: number; name: string; text: string }[];
  label?: string;
}

export function Comments({ comments, label = "The spectators’ chat" }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.scrollTo({ top: list.current.scrollHeight }), [comments]);
  return comments.length === 0 ? null : (
    <ol
      ref={list}
      className="comments"
      aria-label={label}
      tabIndex={comments.length > 3 ? 0 : undefined}
    >
      {comments.map(({ id, name, text }) => (
        <li key={id}>
          <b>
            <bdi>{name}</bdi>
          </b>{" "}
          <bdi>{text}</bdi>
        </li>
      ))}
    </ol>
  );
}

/** What was kept from the players while they played. */
export function CommentsOn({ game }: { game: string }) {
  return <Comments comments={useWatched(`/ws/watch/${game}`).comments} />;
}
