import {
  type BufferGeometry,
  CapsuleGeometry,
  Object3D,
  SphereGeometry,
  TorusGeometry,
} from "three";
import type { Remark } from "../visit";
import { Batch, type Triple, turned } from "./shapes";

// A person, as shapes and the joints that carry them. They face -z.

const ball = (radius: number, sides = 10) =>
  new SphereGeometry(radius, sides, Math.round(sides * 0.7));
const cap = (radius: number, down: number) =>
  new SphereGeometry(radius, 12, 7, 0, 2 * Math.PI, 0, down);
const SIDES = [-1, 1];

function made(build: (batch: Batch) => void): BufferGeometry {
  const batch = new Batch(false);
  build(batch);
  return batch.geometry();
}

const hair = (extra: (batch: Batch) => void) =>
  made((batch) => {
    batch.add(cap(0.153, 1.85), "white", [0, 0.165, 0.008], [0.8, 0, 0], [1, 1.06, 1.06]);
    extra(batch);
  });

export const shapes = () => ({
  jacket: made((batch) => {
    batch.add(
      turned(
        [0, -0.09, 0.175, -0.08, 0.165, 0.14, 0.19, 0.34, 0.2, 0.44, 0.16, 0.51, 0.06, 0.55],
        12,
      ),
      "white",
      [0, 0, 0],
      [0, 0, 0],
      [1, 1, 0.68],
    );
    for (const side of SIDES)
      batch.box([0.04, 0.27, 0.02], "#bbb", [0.05 * side, 0.385, -0.128], [0.04, 0, -0.27 * side]);
  }),
  shirt: made((batch) => {
    batch.add(
      turned([0, -0.25, 0.075, 0, 0, 0.02], 4),
      "#f4ecdc",
      [0, 0.51, -0.122],
      [0.02, 0, 0],
      [1, 1, 0.25],
    );
    batch.add(turned([0.075, 0, 0.062, 0.055], 10), "#f4ecdc", [0, 0.525, 0]);
    for (const side of SIDES)
      batch.add(
        turned([0, 0, 0.02, 0.042, 0, 0.042], 4),
        "#8f2622",
        [0, 0.495, -0.138],
        [0, 0, (side * Math.PI) / 2],
      );
  }),
  head: made((batch) => {
    batch.add(ball(0.14, 14), "white", [0, 0.15, 0], [0, 0, 0], [1, 1.1, 1.02]);
    batch.add(ball(0.022, 6), "#f6dcd2", [0, 0.125, -0.142]);
    for (const side of SIDES)
      batch.add(ball(0.028, 6), "#f6e2da", [0.138 * side, 0.14, 0], [0, 0, 0], [0.5, 1.2, 1]);
  }),
  face: made((batch) => {
    batch.add(
      new TorusGeometry(0.035, 0.005, 3, 5, 1.9),
      "#6a2a22",
      [0, 0.112, -0.128],
      [0.4, 0, Math.PI + 0.62],
    );
    for (const side of SIDES) {
      batch.add(ball(0.015, 6), "#1a120c", [0.052 * side, 0.165, -0.129], [0, 0, 0], [1, 1.3, 0.6]);
      batch.box(
        [0.04, 0.008, 0.008],
        "#2c1c12",
        [0.053 * side, 0.202, -0.125],
        [0, -0.4 * side, -0.1 * side],
      );
    }
  }),
  short: hair((batch) =>
    batch.add(ball(0.085, 8), "white", [0.025, 0.275, -0.06], [0, 0, 0.2], [1.35, 0.6, 1]),
  ),
  bun: hair((batch) => batch.add(ball(0.07, 8), "white", [0, 0.29, 0.12])),
  long: hair((batch) =>
    batch.add(ball(0.15, 10), "white", [0, 0.085, 0.06], [0, 0, 0], [1.08, 1.15, 0.8]),
  ),
  arm: made((batch) => batch.add(new CapsuleGeometry(0.052, 0.22, 2, 7), "white", [0, -0.115, 0])),
  leg: made((batch) => batch.add(new CapsuleGeometry(0.074, 0.33, 2, 7), "white", [0, -0.18, 0])),
  hand: made((batch) =>
    batch.add(ball(0.047, 7), "white", [0, -0.3, 0], [0, 0, 0], [0.8, 1.15, 1]),
  ),
  shoe: made((batch) =>
    batch.add(ball(0.07, 7), "#2a1a10", [0, -0.41, -0.045], [0, 0, 0], [1, 0.65, 1.85]),
  ),
});

function joint(parent: Object3D, at: Triple): Object3D {
  const child = new Object3D();
  child.position.set(...at);
  parent.add(child);
  return child;
}

export interface Pose {
  /** From 0, standing, to 1. */
  seated: number;
  /** How far the legs swing, from 0 to 1, and where they are in the swing. */
  pace: number;
  stride: number;
  gesture?: { deed: Remark["deed"]; seconds: number; strength: number };
}

/** One set of joints, which is posed for each person in turn. */
export class Figure extends Object3D {
  readonly hips = joint(this, [0, 0, 0]);
  readonly back = joint(this.hips, [0, 0, 0]);
  readonly neck = joint(this.back, [0, 0.55, 0]);
  readonly limbs = SIDES.map((side) => {
    const [shoulder, hip] = [
      joint(this.back, [0.215 * side, 0.44, 0]),
      joint(this.hips, [0.088 * side, -0.03, 0]),
    ];
    return {
      side,
      shoulder,
      hip,
      elbow: joint(shoulder, [0, -0.25, 0]),
      knee: joint(hip, [0, -0.38, 0]),
    };
  });

  strike({ seated, pace, stride, gesture }: Pose): void {
    const doing = (deed: Remark["deed"]) =>
      gesture && gesture.deed === deed ? gesture.strength : 0;
    const beat = Math.sin((gesture?.seconds ?? 0) * 13);
    this.hips.position.set(
      0,
      0.87 - 0.31 * seated - 0.025 * pace * Math.abs(Math.sin(stride)),
      0.08 * seated,
    );
    this.back.rotation.set(
      -0.17 * seated - 0.06 * pace - (0.8 - 0.55 * seated) * doing("bow"),
      0,
      0,
    );
    this.neck.rotation.set(-0.2 * seated, 0, 0.2 * doing("think"));
    for (const { side, shoulder, elbow, hip, knee } of this.limbs) {
      const swing = side * pace * Math.sin(stride);
      const [wave, think, clap] = [
        doing("wave") * Number(side > 0),
        doing("think") * Number(side > 0),
        doing("clap"),
      ];
      const resting = seated * (1 - wave - think - clap);
      hip.rotation.set(1.45 * seated + 0.7 * swing, 0, 0);
      knee.rotation.set(-1.4 * seated - 0.9 * pace * Math.max(0, side * Math.cos(stride)), 0, 0);
      shoulder.rotation.set(
        0.5 * resting - 0.6 * swing + 0.95 * think + 0.6 * clap,
        0,
        side * (0.08 + 2.3 * wave),
      );
      elbow.rotation.set(
        0.15 + 0.5 * pace + 1.25 * resting + 1.9 * think + 1.2 * clap,
        0,
        side * (wave * (0.6 + 0.45 * beat) - resting - 0.65 * think - clap * (0.62 + 0.2 * beat)),
      );
    }
    this.updateMatrixWorld();
  }
}
