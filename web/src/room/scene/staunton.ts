import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  ExtrudeGeometry,
  Shape,
  SphereGeometry,
  Vector2,
} from "three";
import { toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import type { Pen } from "./paints";
import { Batch, type Profile, pairs, turned } from "./shapes";

export const KINDS = ["p", "n", "b", "r", "q", "k"] as const;
export type Kind = (typeof KINDS)[number];

// All measures are in hundredths of a square.
const foot = (r: number): Profile => [
  r,
  0,
  r,
  5,
  r - 2,
  7,
  r,
  10,
  r - 3,
  15,
  r - 10,
  20,
  r - 10,
  23,
];
const collar = (r: number, y: number): Profile => [
  r - 9,
  y - 3,
  r,
  y,
  r,
  y + 2,
  r - 6,
  y + 5,
  r - 4,
  y + 7,
  r - 9,
  y + 10,
];

function ball(radius: number, middle: number, stretch = 1, from = -0.9): Profile {
  const angles = Array.from({ length: 8 }, (_, n) => from + ((Math.PI / 2 - from) * n) / 7);
  return angles.flatMap((angle) => [
    radius * Math.cos(angle),
    middle + stretch * radius * Math.sin(angle),
  ]);
}

const FINE: Record<Kind, Profile> = {
  p: [...foot(29), 14, 30, 10.5, 42, 9.5, 52, 19, 55, 19, 58, 10, 61, ...ball(17, 75)],
  n: [...foot(34), 27, 25, 26, 29, 0, 29],
  b: [
    ...foot(33),
    16,
    34,
    11.5,
    50,
    10,
    66,
    ...collar(22, 73),
    15,
    87,
    19,
    95,
    18.5,
    103,
    15,
    112,
    9,
    121,
    4,
    126,
    ...ball(6, 131),
  ],
  r: [...foot(35), 22, 32, 19, 50, 18.5, 68, 23, 72, 23, 75, 27, 79, 28, 92, 19, 92, 18, 87, 0, 87],
  q: [
    ...foot(37),
    19,
    36,
    13,
    58,
    11,
    86,
    ...collar(25, 94),
    15,
    112,
    18,
    124,
    25,
    136,
    24,
    138,
    16,
    136,
    12,
    143,
    4,
    147,
    ...ball(6, 152),
  ],
  k: [
    ...foot(38),
    20,
    36,
    14,
    60,
    12,
    92,
    ...collar(26, 100),
    16,
    118,
    19,
    130,
    24,
    141,
    22,
    145,
    12,
    149,
    7,
    151,
    7,
    154,
    0,
    155,
  ],
};
const COARSE: Record<Kind, Profile> = {
  p: [29, 0, 27, 14, 13, 28, 10, 56, 17, 70, 14, 86, 0, 92],
  n: [34, 0, 32, 14, 24, 28],
  b: [33, 0, 31, 14, 15, 32, 10, 68, 22, 74, 12, 83, 19, 99, 0, 135],
  r: [35, 0, 33, 14, 21, 30, 19, 68, 28, 80, 28, 100, 0, 98],
  q: [37, 0, 35, 14, 18, 34, 11, 88, 25, 95, 14, 106, 25, 138, 9, 142, 0, 158],
  k: [38, 0, 36, 14, 19, 34, 12, 94, 26, 101, 15, 112, 24, 143, 0, 154],
};
/** The knight from the side, looking to the left: breast, jaw, muzzle, brow, ear, and down the neck. */
const HORSE = pairs([
  -21, 27, -22, 38, -17, 51, -7, 63, -2, 72, -6, 76, -15, 73, -25, 66, -33, 63, -39, 67, -39, 76,
  -30, 87, -21, 99, -12, 108, -6, 111, -6, 121, 2, 113, 12, 107, 21, 95, 26, 78, 27, 58, 24, 40, 22,
  27,
]);
const CROSS = pairs([
  -4, 152, -3, 163, -12, 161, -12, 173, -3, 171, -6, 181, 6, 181, 3, 171, 12, 173, 12, 161, 3, 163,
  4, 152,
]);

function slab(outline: [number, number][], thickness: number, bevel: number): BufferGeometry {
  const shape = new Shape(outline.map((point) => new Vector2(...point)));
  const options = {
    depth: thickness,
    bevelEnabled: bevel > 0,
    bevelThickness: 1.7 * bevel,
    bevelSize: bevel,
    bevelOffset: -bevel / 2,
    bevelSegments: 3,
  };
  return new ExtrudeGeometry(shape, options).translate(0, 0, -thickness / 2);
}

function horse(fine: boolean): BufferGeometry {
  const head = fine
    ? slab(HORSE, 13, 5)
    : slab(
        HORSE.filter((_, n) => n % 2 === 0 || n === 15),
        24,
        0,
      );
  const points = head.getAttribute("position");
  // Broad in the breast, and narrow at the muzzle and the ears.
  for (let n = 0; n < points.count; n++) {
    const width = 1.3 - (points.getY(n) - 27) / 190 - Math.max(0, -points.getX(n) - 20) / 60;
    points.setZ(n, points.getZ(n) * width);
  }
  return toCreasedNormals(head, 1);
}

function carve(set: Batch, kind: Kind): void {
  const around = (count: number, add: (angle: number) => void) => {
    for (let n = 0; n < count; n++) add((2 * Math.PI * n) / count);
  };
  if (kind === "r")
    around(5, (a) =>
      set.box([19, 12, 9], "white", [22.5 * Math.sin(a), 97, 22.5 * Math.cos(a)], [0, a, 0]),
    );
  if (kind === "q")
    around(8, (a) =>
      set.add(new SphereGeometry(4.5, 6, 4), "white", [24 * Math.sin(a), 140, 24 * Math.cos(a)]),
    );
  if (kind === "b")
    set.add(new SphereGeometry(1, 10, 6), "#3a3a3a", [7, 109, 0], [0, 0, -0.6], [2, 13, 17]);
  if (kind !== "n") return;
  for (const [x, y] of HORSE.slice(16, 22))
    set.add(new BoxGeometry(11, 19, 6), "#c4c4c4", [x + 2, y, 0], [0, 0, (y - 58) / 55]);
  for (const side of [-1, 1]) {
    set.add(new SphereGeometry(3, 6, 4), "#303030", [-14, 96, 13.2 * side]);
    set.add(new SphereGeometry(2.2, 5, 3), "#505050", [-35, 74, 9.5 * side]);
    set.add(new SphereGeometry(12, 8, 6), "white", [-3, 86, 10.5 * side], [0, 0, 0], [1, 1, 0.5]);
    set.add(new ConeGeometry(5, 18, 5), "white", [0, 117, 7 * side], [0.2 * side, 0, 0]);
  }
}

/** One square wide. A coarse one has a seventh of the triangles, for tables across the room. */
export function piece(kind: Kind, fine: boolean): BufferGeometry {
  const set = new Batch(false);
  set.add(fine ? turned(FINE[kind], 18) : turned(COARSE[kind], 7), "white");
  if (kind === "n") set.add(horse(fine), "white");
  if (kind === "k") set.add(slab(CROSS, 7, 0), "white");
  if (fine) carve(set, kind);
  return set.geometry().scale(0.01, 0.01, 0.01);
}

/** The same piece from the side, squat enough to fill the unit square. */
export function drawPiece(pen: Pen, kind: Kind, isWhite: boolean): void {
  const half = pairs(FINE[kind]);
  const crown =
    kind === "q"
      ? pairs([-17, 120, -32, 152, -14, 134, -13, 160, 0, 138, 13, 160, 14, 134, 32, 152, 17, 120])
      : [];
  const battlements = pairs([
    -28, 90, -28, 105, -15, 105, -15, 96, -7, 96, -7, 105, 7, 105, 7, 96, 15, 96, 15, 105, 28, 105,
    28, 90,
  ]);
  const body = [...half, ...half.map(([x, y]): [number, number] => [-x, y]).reverse()];
  const outlines = [body, { p: [], b: [], q: crown, n: HORSE, k: CROSS, r: battlements }[kind]];
  const tall = Math.max(...outlines.flat().map(([, y]) => y));
  const height = { p: 0.66, r: 0.74, n: 0.8, b: 0.82, q: 0.84, k: 0.88 }[kind];
  const trace = (points: [number, number][]) => {
    pen.beginPath();
    for (const [x, y] of points) pen.lineTo(0.5 + x * 0.009, 0.93 - (y * height) / tall);
    pen.closePath();
  };
  Object.assign(pen, {
    lineJoin: "round",
    lineWidth: 0.055,
    strokeStyle: "#1a110a",
    fillStyle: isWhite ? "#fffaee" : "#2a2019",
  });
  for (const paint of ["stroke", "fill"] as const) {
    for (const outline of outlines) {
      trace(outline);
      pen[paint]();
    }
  }
  Object.assign(pen, { lineWidth: 0.028, strokeStyle: isWhite ? "#1a110a" : "#d9c9ab" });
  const marks = {
    n: [-16, 95, -12, 96],
    b: [10, 116, 0, 98],
    r: [-20, 76, 20, 76],
    q: [-14, 104, 14, 104],
    k: [-15, 110, 15, 110],
    p: [],
  };
  for (const mark of [marks[kind], [-19, 21, 19, 21]]) {
    trace(pairs(mark));
    pen.stroke();
  }
}
