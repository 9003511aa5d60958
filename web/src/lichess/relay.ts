import { type Call, callNow, inTurn } from "./calls";
import { useDesk } from "./desk";

/** The state of a game that a move has been sent for, and that lichess has not yet replaced. */
let answered = "";

/** `action` is the end of its path in the Board API. A move is sent only in the position that it was made in. */
export const relay = (
  game: string,
  action: string,
  { form = {}, ply = 0 }: Pick<Call, "form"> & { ply?: number } = {},
) =>
  inTurn(async () => {
    const known = useDesk.getState().games[game];
    const state = `${game} ${ply} ${known?.at}`;
    const isMove = action.startsWith("move/");
    if (isMove && (state === answered || (known?.report.moves.length ?? 0) > ply))
      throw new Error("You have moved already.");
    await callNow(`/board/game/${game}/${action}`, { form });
    if (isMove) answered = state;
  });
