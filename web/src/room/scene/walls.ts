import { Color, CylinderGeometry, PlaneGeometry, SphereGeometry } from "three";
import { armchair } from "./furniture";
import { type Batch, dice, pick, turned } from "./shapes";
import { DARK_OAK, LAMPLIGHT, WALNUT, type Workshop } from "./workshop";

// What stands along a wall. Each is modelled with the wall at z = 0 and the room towards +z.

export const HEIGHT = 5;
export const DADO = 1.3;
export const SCONCE = 2.55;
const SIDES = [-1, 1];
const BINDINGS = [
  "#7a2420",
  "#24493a",
  "#1f3050",
  "#a5763a",
  "#5a3a22",
  "#b8a077",
  "#4b2238",
  "#8e3d1f",
];

export function mouldings({ wood }: Workshop, length: number): void {
  wood.box([length, 0.2, 0.06], WALNUT, [0, 0.1, 0.02]);
  wood.box([length, 0.07, 0.09], "#7a4826", [0, DADO, 0.02]);
  wood.box([length, 0.3, 0.14], WALNUT, [0, HEIGHT - 0.35, 0.03]);
  wood.box([length, 0.2, 0.4], DARK_OAK, [0, HEIGHT - 0.1, 0.1]);
}

export function pilaster(shop: Workshop): void {
  const { wood, brass, lit } = shop;
  wood.box([0.3, HEIGHT, 0.16], "#7a4826", [0, HEIGHT / 2, 0.04]);
  for (const y of [0.14, DADO, HEIGHT - 0.6]) wood.box([0.38, 0.2, 0.24], WALNUT, [0, y, 0.04]);
  brass.add(
    new SphereGeometry(0.06, 8, 4),
    "white",
    [0, SCONCE - 0.25, 0.12],
    [0, 0, 0],
    [1, 2, 0.5],
  );
  brass.add(
    new CylinderGeometry(0.012, 0.012, 0.26, 5),
    "white",
    [0, SCONCE - 0.17, 0.21],
    [0.75, 0, 0],
  );
  lit.add(turned([0, -0.1, 0.12, -0.1, 0.07, 0.1, 0, 0.1], 10), LAMPLIGHT, [0, SCONCE, 0.3]);
  shop.halo([0, SCONCE, 0.44], 1.8);
}

export function bookcase({ wood, cloth }: Workshop, width: number, seed: number): void {
  const roll = dice(seed);
  const shelves = [0.95, 1.4, 1.85, 2.3, 2.75, 3.2];
  wood.box([width, 3.2, 0.04], "#24130a", [0, 1.6, 0.06]);
  wood.box([width + 0.1, 0.9, 0.48], WALNUT, [0, 0.45, 0.24]);
  wood.box([width + 0.2, 0.14, 0.46], WALNUT, [0, 3.28, 0.22]);
  for (const share of [-0.5, 0, 0.5])
    wood.box([0.06, 2.3, 0.36], "#7a4826", [share * width, 2.05, 0.2]);
  for (const share of [-3, -1, 1, 3])
    wood.box([width / 4 - 0.1, 0.55, 0.02], "#85522b", [(share * width) / 8, 0.5, 0.49]);
  for (const y of shelves.slice(0, -1)) {
    wood.box([width, 0.04, 0.36], "#7a4826", [0, y - 0.03, 0.2]);
    for (let x = 0.04 - width / 2; x < width / 2 - 0.1; ) {
      const [thick, tall, front] = [
        0.045 + 0.045 * roll(),
        0.24 + 0.12 * roll(),
        0.3 + 0.04 * roll(),
      ];
      const binding = new Color(pick(BINDINGS, roll)).multiplyScalar(0.7 + 0.6 * roll());
      if (roll() > 0.07) {
        cloth.add(new PlaneGeometry(thick - 0.004, tall), binding, [
          x + thick / 2,
          y + tall / 2 - 0.01,
          front,
        ]);
        if (roll() < 0.5)
          cloth.add(new PlaneGeometry(thick - 0.012, 0.02), "#d9b061", [
            x + thick / 2,
            y + tall * 0.72,
            front + 0.004,
          ]);
      }
      x += thick;
    }
  }
}

export function frame({ brass }: Workshop, width: number, height: number, y: number): void {
  for (const side of SIDES) {
    brass.box(
      [width + 0.18, 0.09, 0.1],
      "white",
      [0, y + (side * (height + 0.09)) / 2, 0.07],
      [0.3 * side, 0, 0],
    );
    brass.box(
      [0.09, height + 0.18, 0.1],
      "white",
      [(side * (width + 0.09)) / 2, y, 0.07],
      [0, -0.3 * side, 0],
    );
  }
}

export function painting(shop: Workshop, canvases: Batch, y = 2.7): void {
  canvases.origin = shop.wood.origin;
  canvases.add(new PlaneGeometry(1.5, 1), "#e8dcc8", [0, y, 0.09]);
  frame(shop, 1.5, 1, y);
}

export function tallWindow({ wood, cloth, brass }: Workshop, panes: Batch): void {
  panes.origin = wood.origin;
  panes.add(new PlaneGeometry(1.4, 2.7), "white", [0, 2.72, 0.03]);
  for (const x of [-0.72, -0.24, 0.24, 0.72])
    wood.box([0.04, 2.7, 0.05], "#d9c7a4", [x, 2.72, 0.05]);
  for (const y of [1.38, 2.05, 2.72, 3.4, 4.07])
    wood.box([1.5, 0.04, 0.05], "#d9c7a4", [0, y, 0.05]);
  brass.add(
    new CylinderGeometry(0.025, 0.025, 2.3, 6),
    "white",
    [0, 4.25, 0.2],
    [0, 0, Math.PI / 2],
  );
  for (const side of SIDES) {
    const curtain = new PlaneGeometry(1, 4.2, 16, 7);
    const points = curtain.getAttribute("position");
    for (let n = 0; n < points.count; n++) {
      const [across, y] = [side * points.getX(n) + 0.5, points.getY(n) + 2.12];
      const width = y > 1.3 ? 0.26 + 0.42 * Math.sqrt((y - 1.2) / 3) : 0.36 - 0.08 * y;
      points.setXYZ(
        n,
        side * (1.08 - width * (1 - across)),
        y,
        0.19 + 0.055 * Math.sin(across * 8 * Math.PI),
      );
    }
    curtain.computeVertexNormals();
    cloth.add(curtain, "#8f2622");
  }
}

export function fireplace(shop: Workshop, fire: Batch): void {
  const { wood, cloth, brass, lit } = shop;
  const marble = "#d8c8a8";
  fire.origin = wood.origin;
  fire.add(new PlaneGeometry(1.3, 1.1), "white", [0, 0.6, 0.12]);
  cloth.box([2.1, 0.06, 0.7], "#6a5c4c", [0, 0.03, 0.35]);
  cloth.box([1.75, 0.26, 0.34], marble, [0, 1.26, 0.17]);
  cloth.box([2.05, 0.07, 0.46], marble, [0, 1.42, 0.22]);
  for (const side of SIDES) {
    cloth.box([0.24, 1.14, 0.36], marble, [0.75 * side, 0.6, 0.18]);
    wood.add(
      new CylinderGeometry(0.06, 0.06, 0.7, 6),
      "#2a160b",
      [0.1 * side, 0.14, 0.27],
      [0, 0.25 * side, Math.PI / 2 + 0.12 * side],
    );
    brass.add(turned([0.06, 0, 0.014, 0.04, 0.025, 0.12, 0.012, 0.16, 0.03, 0.24], 6), "white", [
      0.8 * side,
      1.45,
      0.25,
    ]);
    lit.add(new CylinderGeometry(0.008, 0.014, 0.2, 5), LAMPLIGHT, [0.8 * side, 1.79, 0.25]);
    shop.halo([0.8 * side, 1.92, 0.27], 0.7);
    armchair(shop, 1.6 * side, -0.45 * side);
  }
  shop.halo([0, 0.45, 0.5], 4);
}

export function door({ wood, brass }: Workshop): void {
  wood.box([2.3, 0.3, 0.24], WALNUT, [0, 3.05, 0.08]);
  for (const side of SIDES) {
    wood.box([0.18, 2.9, 0.2], WALNUT, [side, 1.45, 0.07]);
    wood.box([0.89, 2.9, 0.14], DARK_OAK, [0.45 * side, 1.45, 0.04]);
    for (const [y, tall] of [
      [0.6, 0.75],
      [1.95, 1.5],
    ] as const)
      wood.box([0.6, tall, 0.03], WALNUT, [0.45 * side, y, 0.115]);
    brass.add(new SphereGeometry(0.04, 8, 5), "white", [0.09 * side, 1.1, 0.16]);
  }
}
