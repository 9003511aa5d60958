import { type Matrix4, Vector3 } from "three";
import { fileOf, rankOf, squareAt } from "../../play/placement";

/** A table's measures in metres, with White's chair towards +z. */
export const TOP = 0.74;
export const SQUARE = 0.066;
export const BOARD_TOP = TOP + 0.018;
export const TRAY = { x: -0.4, z: 0.175, width: 0.165, length: 0.3 };
export const CLOCK_X = 0.41;

export const middleOf = (square: string): Vector3 =>
  new Vector3((fileOf(square) - 3.5) * SQUARE, BOARD_TOP, (3.5 - rankOf(square)) * SQUARE);

/** `point` is in the room, and `table` is where the table stands. */
export function squareUnder(point: Vector3, table: Matrix4): string | undefined {
  const { x, z } = point.clone().applyMatrix4(table.clone().invert());
  const [file, rank] = [Math.floor(x / SQUARE + 4), Math.floor(4 - z / SQUARE)];
  return Math.min(file, rank) >= 0 && Math.max(file, rank) < 8 ? squareAt(file, rank) : undefined;
}

/** Each side's winnings stand in the tray at its own end. */
export const trayPlace = (isWhite: boolean, nth: number): Vector3 =>
  new Vector3(
    TRAY.x + ((nth % 3) - 1) * 0.05,
    TOP + 0.008,
    (isWhite ? -1 : 1) * (TRAY.z + (Math.floor(nth / 3) - 2) * 0.055),
  );
