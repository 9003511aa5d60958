import { useLocation } from "wouter";
import { api } from "../infra/api";
import { Field, Form } from "../infra/Form";
import { Sheet } from "../infra/Sheet";
import type { GameLink } from "../protocol";
import { ClockChooser, ColorChooser, chosenGame } from "./GameChooser";

export function RealBoardSheet({
  comeIn,
  onClose,
}: {
  comeIn: () => Promise<void>;
  onClose: () => void;
}) {
  const [, navigate] = useLocation();
  async function begin({ opponent }: Record<string, string>): Promise<void> {
    await comeIn();
    const { clock, color } = chosenGame();
    const side = color !== "random" ? color : Math.random() < 0.5 ? "white" : "black";
    const { game } = await api<GameLink>("/real-board-games", "POST", {
      opponent,
      clock,
      color: side,
    });
    navigate(`/game/${game}`);
  }
  return (
    <Sheet title="Two at a real board" onClose={onClose}>
      <p className="hint">
        Put this device between you, and both call your moves. Parlor keeps the clocks and the score
        sheet, and the game goes into your archive.
      </p>
      <Form button="Keep score" kind="primary" onSubmit={begin}>
        <Field label="Your opponent’s name" name="opponent" maxLength={24} defaultValue="Guest" />
        <ClockChooser />
        <ColorChooser />
      </Form>
    </Sheet>
  );
}
