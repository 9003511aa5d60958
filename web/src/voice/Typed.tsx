import { CornerDownLeft } from "lucide-react";
import { useState } from "react";

/** `onSend` says whether it was sent. If not, the text stays. */
export function Typed(props: {
  label: string;
  placeholder: string;
  most?: number;
  onSend: (text: string) => boolean;
}) {
  const [text, setText] = useState("");
  return (
    <form
      className="typed"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && props.onSend(text)) setText("");
      }}
    >
      <input
        type="text"
        aria-label={props.label}
        placeholder={props.placeholder}
        value={text}
        maxLength={props.most ?? 200}
        autoCapitalize="off"
        autoComplete="off"
        autoCorrect="off"
        spellCheck={false}
        enterKeyHint="send"
        onChange={(event) => setText(event.target.value)}
      />
      <button type="submit" className="quiet" aria-label="Send">
        <CornerDownLeft />
      </button>
    </form>
  );
}
