import { useLocation } from "wouter";
import { api } from "../infra/api";
import { Field, Form } from "../infra/Form";
import { Sheet } from "../infra/Sheet";
import type { Invite } from "../protocol";
import { chosenGame, GameChooser } from "./GameChooser";

export function ChallengeSheet({ name, onClose }: { name?: string; onClose: () => void }) {
  const [, navigate] = useLocation();
  async function challenge(fields: Record<string, string>): Promise<void> {
    const { id } = await api<Invite>("/challenges", "POST", {
      name: fields.member,
      choice: chosenGame(),
    });
    navigate(`/invite/${id}`);
  }
  return (
    <Sheet title="Challenge a member" onClose={onClose}>
      <Form button="Send the challenge" kind="primary" onSubmit={challenge}>
        <Field label="Member’s name" name="member" maxLength={24} defaultValue={name} />
        <GameChooser />
      </Form>
    </Sheet>
  );
}
