import { CylinderGeometry, PlaneGeometry, SphereGeometry, TorusGeometry } from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { dice, pick, type Triple, turned } from "./shapes";
import { BOARD_TOP, CLOCK_X, SQUARE, TOP, TRAY } from "./table";
import { DARK_OAK, LAMPLIGHT, WALNUT, type Workshop } from "./workshop";

const SIDES = [-1, 1];
const OXBLOOD = "#7a2420";
const cushion = (...size: Triple) => new RoundedBoxGeometry(...size, 1, Math.min(...size) * 0.4);
const leg = (height: number, r: number) =>
  turned(
    [
      0.5 * r,
      0,
      0.7 * r,
      0.08,
      0.55 * r,
      0.1,
      r,
      height - 0.17,
      0.6 * r,
      height - 0.13,
      r,
      height - 0.1,
      r,
      height,
    ],
    6,
  );

export function chessTable({ wood, cloth, brass, lit }: Workshop): void {
  wood.add(new RoundedBoxGeometry(1.04, 0.04, 0.76, 1, 0.014), "#7a4826", [0, TOP - 0.02, 0]);
  wood.box([0.92, 0.08, 0.64], DARK_OAK, [0, TOP - 0.08, 0]);
  cloth.box([0.98, 0.002, 0.7], "#21503c", [0, TOP, 0]);
  wood.box([9.2 * SQUARE, BOARD_TOP - TOP - 0.001, 9.2 * SQUARE], "#56311a", [
    0,
    (TOP + BOARD_TOP) / 2,
    0,
  ]);
  for (const end of SIDES) {
    for (const side of SIDES) {
      wood.add(leg(TOP - 0.04, 0.036), WALNUT, [0.43 * side, 0, 0.29 * end]);
      wood.box([0.008, 0.018, TRAY.length], "#9a6636", [
        TRAY.x + (side * TRAY.width) / 2,
        TOP + 0.009,
        TRAY.z * end,
      ]);
      wood.box([TRAY.width + 0.008, 0.018, 0.008], "#9a6636", [
        TRAY.x,
        TOP + 0.009,
        TRAY.z * end + (side * TRAY.length) / 2,
      ]);
    }
    cloth.box([TRAY.width, 0.008, TRAY.length], "#7d2a24", [TRAY.x, TOP + 0.004, TRAY.z * end]);
    brass.add(new CylinderGeometry(0.011, 0.009, 0.02, 8), "white", [
      CLOCK_X + 0.046,
      TOP + 0.078,
      0.07 * end,
    ]);
  }
  wood.box([0.115, 0.03, 0.27], "#3a2010", [CLOCK_X, TOP + 0.046, 0], [0, 0, 0.55]);
  wood.box([0.085, 0.04, 0.25], DARK_OAK, [CLOCK_X + 0.016, TOP + 0.02, 0]);
  const lamp = ([x, y]: [number, number]): Triple => [0.44 + x, TOP + y, -0.27];
  brass.add(
    turned([0.045, 0, 0.04, 0.012, 0.009, 0.028, 0.015, 0.06, 0.006, 0.08, 0.006, 0.3], 8),
    "white",
    lamp([0, 0]),
  );
  brass.add(
    turned([0.08, 0.255, 0.076, 0.285, 0.06, 0.315, 0.03, 0.337, 0, 0.342], 12),
    "#2fe0b8",
    lamp([0, 0]),
  );
  lit.add(turned([0, 0.235, 0.08, 0.246, 0.081, 0.256], 12), LAMPLIGHT, lamp([0, 0]));
}

export function chair({ wood, cloth }: Workshop): void {
  wood.box([0.44, 0.05, 0.42], WALNUT, [0, 0.4, 0.03]);
  cloth.add(cushion(0.42, 0.07, 0.4), OXBLOOD, [0, 0.45, 0.02]);
  cloth.add(cushion(0.35, 0.3, 0.06), OXBLOOD, [0, 0.75, 0.265], [0.12, 0, 0]);
  wood.add(
    new TorusGeometry(0.195, 0.022, 4, 7, Math.PI),
    WALNUT,
    [0, 0.88, 0.281],
    [0.12, 0, 0],
    [1, 0.42, 1],
  );
  for (const side of SIDES) {
    wood.add(leg(0.39, 0.026), WALNUT, [0.19 * side, 0, -0.15]);
    wood.box([0.036, 0.42, 0.036], WALNUT, [0.195 * side, 0.2, 0.25], [-0.14, 0, 0]);
    wood.box([0.036, 0.5, 0.036], WALNUT, [0.195 * side, 0.64, 0.252], [0.12, 0, 0]);
  }
}

export function fern({ cloth, brass }: Workshop, at: Triple, size: number): void {
  const roll = dice(Math.round(size * 10));
  const [x, y, z] = at;
  brass.add(
    turned([0.13, 0, 0.1, 0.04, 0.21, 0.2, 0.2, 0.33, 0.23, 0.37, 0, 0.35], 10),
    "white",
    at,
    [0, 0, 0],
    [size, size, size],
  );
  for (let n = 0; n < 26; n++) {
    const [reach, rise] = [0.25 + 0.4 * roll(), 0.45 + 0.55 * roll()];
    const frond = new PlaneGeometry(1, 1, 1, 6);
    const points = frond.getAttribute("position");
    for (let point = 0; point < points.count; point++) {
      const along = points.getY(point) + 0.5;
      points.setXYZ(
        point,
        points.getX(point) * 0.13 * Math.sin(Math.PI * along ** 1.4),
        0.33 + rise * along * (2 - 1.35 * along),
        -reach * along ** 1.5,
      );
    }
    frond.computeVertexNormals();
    const green = pick(["#3f7a3a", "#2f6230", "#57913f"], roll);
    for (const flip of SIDES)
      cloth.add(frond, green, [x, y, z], [0, n * 2.4, 0], [flip * size, size, size]);
  }
}

/** The round seat in the middle of the room. */
export function settee(shop: Workshop): void {
  shop.wood.add(turned([0.8, 0, 0.84, 0.16, 0, 0.16], 24), DARK_OAK);
  shop.cloth.add(
    turned(
      [
        0.84, 0.15, 0.9, 0.24, 0.9, 0.38, 0.82, 0.46, 0.44, 0.46, 0.4, 0.5, 0.42, 0.7, 0.38, 0.86,
        0.3, 0.92, 0, 0.92,
      ],
      24,
    ),
    "#8a2a26",
  );
  for (let n = 0; n < 36; n++) {
    const [r, y] = (
      [
        [0.42, 0.62],
        [0.4, 0.77],
        [0.9, 0.31],
      ] as const
    )[n % 3] ?? [0, 0];
    const angle = (n * Math.PI) / 18;
    shop.brass.add(new SphereGeometry(0.015, 5, 3), "white", [
      r * Math.sin(angle),
      y,
      r * Math.cos(angle),
    ]);
  }
  fern(shop, [0, 0.92, 0], 0.62);
}

export function armchair({ wood, cloth }: Workshop, x: number, turn: number): void {
  const place = (across: number, y: number, z: number): Triple => [
    x + across * Math.cos(turn) + z * Math.sin(turn),
    y,
    0.48 - across * Math.sin(turn) + z * Math.cos(turn),
  ];
  wood.box([0.66, 0.14, 0.6], DARK_OAK, place(0, 0.07, 0), [0, turn, 0]);
  cloth.add(cushion(0.6, 0.3, 0.66), "#8a5228", place(0, 0.3, 0.03), [0, turn, 0]);
  cloth.add(cushion(0.72, 0.95, 0.18), "#7a4520", place(0, 0.6, -0.27), [0, turn, 0]);
  for (const side of SIDES)
    cloth.add(cushion(0.16, 0.52, 0.66), "#7a4520", place(0.34 * side, 0.39, 0), [0, turn, 0]);
}

export function chandelier(shop: Workshop, ceiling: number): void {
  const y = ceiling - 1.25;
  shop.brass.add(
    turned(
      [0, -0.22, 0.07, -0.12, 0.025, -0.04, 0.06, 0.1, 0.014, 0.25, 0.014, 1.2, 0.14, 1.25],
      8,
    ),
    "white",
    [0, y, 0],
  );
  for (let n = 0; n < 6; n++) {
    const angle = (n * Math.PI) / 3;
    const out = (r: number, up: number): Triple => [
      r * Math.cos(angle),
      y + up,
      -r * Math.sin(angle),
    ];
    shop.brass.add(
      new TorusGeometry(0.25, 0.014, 4, 7, Math.PI),
      "white",
      out(0.27, 0),
      [0, angle, Math.PI],
      [1, 0.7, 1],
    );
    shop.lit.add(new SphereGeometry(0.085, 8, 6), LAMPLIGHT, out(0.52, 0.08));
    shop.halo(out(0.52, 0.08), 1.8);
  }
}
