import { type CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { clockFace } from "../../play/game";
import { COLORS, type FloorPlan } from "../../protocol";
import { clockOf } from "../../watch/seen";
import type { Table } from "../visit";
import { fill, type Pen, painted, SANS, SERIF } from "./paints";
import { Batch, standing } from "./shapes";
import { CLOCK_X, TOP } from "./table";

const [FACE, CARD, ROW, ROWS] = [192, 64, 64, 16];
const WIDTH = FACE + CARD;

/** Every table's clock and number card, on one texture. */
export class Clocks extends Mesh {
  private readonly texture: CanvasTexture<HTMLCanvasElement>;
  private readonly shown: string[] = [];

  constructor(plan: FloorPlan) {
    const faces = new Batch(false);
    for (const [row, { middle }] of plan.tables.entries()) {
      const part = (width: number, height: number, from: number, pixels: number) => {
        const quad = new PlaneGeometry(width, height);
        const places = quad.getAttribute("uv");
        for (let n = 0; n < 4; n++)
          places.setXY(
            n,
            (from + places.getX(n) * pixels) / WIDTH,
            1 - (row + 1 - places.getY(n)) / ROWS,
          );
        return quad;
      };
      faces.origin = standing(middle);
      const face = part(0.252, 0.092, 0, FACE)
        .translate(0, 0, 0.0155)
        .rotateX(0.55 - Math.PI / 2)
        .rotateY(-Math.PI / 2);
      faces.add(face, "white", [CLOCK_X, TOP + 0.046, 0]);
      for (const side of [0, Math.PI]) {
        faces.add(
          part(0.1, 0.1, FACE, CARD).translate(0, -0.05, 0).rotateX(-0.32),
          "#eee",
          [0.43, TOP + 0.096, 0.265],
          [0, side, 0],
        );
      }
    }
    const texture = painted(2 * WIDTH, 2 * ROW * ROWS, (pen) => pen.scale(2, 2));
    super(faces.geometry(), new MeshBasicMaterial({ map: texture, vertexColors: true }));
    this.texture = texture;
  }

  /** Whether any has changed. */
  show(tables: Table[], now: number): boolean {
    const pen = this.texture.image.getContext("2d") as Pen;
    let changed = false;
    for (const [row, { number, seen }] of tables.entries()) {
      // Black's first: the face looks across the board, with White's end on its right.
      const sides = COLORS.toReversed().map((color) => {
        const left = seen ? clockOf(seen, color, now) : null;
        return {
          time: left === null ? "–:––" : clockFace(left, false),
          runs: seen?.clock_runs && seen.turn === color,
        };
      });
      if (this.shown[row] === JSON.stringify(sides)) continue;
      this.shown[row] = JSON.stringify(sides);
      changed = true;
      const y = row * ROW;
      Object.assign(pen, { textAlign: "center", textBaseline: "middle", font: `650 31px ${SANS}` });
      fill(pen, "#a57c34", 0, y, WIDTH, ROW);
      for (const [n, { time, runs }] of sides.entries()) {
        fill(pen, runs ? "#fff3d0" : "#b9ab8c", 3 + (n * FACE) / 2, y + 4, FACE / 2 - 6, ROW - 8);
        pen.fillStyle = runs ? "#17130f" : "#463a2b";
        pen.fillText(time, (n + 0.5) * (FACE / 2), y + ROW / 2 + 2, FACE / 2 - 12);
      }
      fill(pen, "#f6ead0", FACE + 3, y + 3, CARD - 6, ROW - 6);
      Object.assign(pen, { fillStyle: "#24493a", font: `650 44px ${SERIF}` });
      pen.fillText(String(number), FACE + CARD / 2, y + ROW / 2 + 3);
    }
    if (changed) this.texture.needsUpdate = true;
    return changed;
  }
}
