import {
  CircleGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  type Matrix4,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  type Texture,
} from "three";
import { COLORS, type FloorPlan } from "../../protocol";
import { chair, chandelier, chessTable, fern, settee } from "./furniture";
import {
  bay,
  carpet,
  embers,
  evening,
  fill,
  grain,
  landscape,
  painted,
  parquet,
  pool,
} from "./paints";
import { Batch, dice, standing, transform } from "./shapes";
import { BOARD_TOP, SQUARE } from "./table";
import { SCREEN } from "./wallBoard";
import {
  bookcase,
  DADO,
  door,
  fireplace,
  frame,
  HEIGHT,
  mouldings,
  painting,
  pilaster,
  SCONCE,
  tallWindow,
} from "./walls";
import { DARK_OAK, Workshop } from "./workshop";

const FLAT = -Math.PI / 2;

const chequers = () =>
  painted(1024, 1024, (pen) => {
    const roll = dice(8);
    for (let square = 0; square < 64; square++) {
      const [file, row] = [square % 8, square >> 3];
      fill(pen, (file + row) % 2 ? "#a2703f" : "#e6cd9f", 128 * file, 128 * row, 128, 128);
      grain(pen, roll, 128 * file, 128 * row, 128, 128);
    }
  });

/** All the light and shade on the floor, painted once. */
const floorLight = ({ half_width, tables }: FloorPlan) =>
  painted(1024, 1024, (pen) => {
    const lay = (x: number, z: number, heading = 0) => {
      pen.setTransform(512 / half_width, 0, 0, 512 / half_width, 512, 512);
      pen.translate(x, z);
      pen.rotate((heading * Math.PI) / 180);
    };
    fill(pen, "#6e5c50", 0, 0, 1024, 1024);
    lay(0, 0);
    pool(pen, 0, 0, 1.35 * half_width, "#e8d2b4");
    pool(pen, half_width - 40, 0, 330, "#ffb060");
    for (const { middle } of tables) pool(pen, middle.x, middle.z, 250, "#ffeccb", 0.75);
    pool(pen, 0, 0, 190, "#0c0603");
    for (const { middle, white, black } of tables) {
      lay(middle.x, middle.z, middle.heading);
      for (const x of [-24, 24]) pool(pen, x, 0, 85, "#120904", 0.8);
      for (const seat of [white, black]) {
        lay(seat.x, seat.z, seat.heading);
        pool(pen, 0, 6, 56, "#120904", 0.8);
      }
    }
  });

function floor(plan: FloorPlan, half: number): Mesh[] {
  const lightMap = floorLight(plan);
  lightMap.channel = 1;
  const laid = (shape: PlaneGeometry | CircleGeometry, map: Texture, y: number) => {
    const points = shape.getAttribute("position");
    const places = shape.getAttribute("uv").clone();
    for (let n = 0; n < points.count; n++)
      places.setXY(n, 0.5 + points.getX(n) / half / 2, 0.5 + points.getY(n) / half / 2);
    shape.setAttribute("uv1", places).rotateX(FLAT).translate(0, y, 0);
    return new Mesh(shape, new MeshBasicMaterial({ map, lightMap, lightMapIntensity: 4.2 }));
  };
  const blocks = parquet();
  blocks.repeat.setScalar(2 * half);
  blocks.rotation = Math.PI / 4;
  const inner = plan.tables[0]?.white ?? { x: 0, z: 0 };
  return [
    laid(new PlaneGeometry(2 * half, 2 * half), blocks, 0),
    laid(new CircleGeometry(Math.hypot(inner.x, inner.z) / 100 - 0.45, 64), carpet(), 0.012),
  ];
}

function lineTheWalls(shop: Workshop, hall: Group, half: number): void {
  const bays = 2 * Math.round((2 * half) / 2.8 / 2 - 0.5) + 1;
  const width = (2 * half) / bays;
  const [paper, panes, canvases, fire] = [
    new Batch(false),
    new Batch(false),
    new Batch(false),
    new Batch(false),
  ];
  for (const [quarter, side] of ["north", "west", "south", "east"].entries()) {
    const along = (x: number): Matrix4 =>
      transform([0, 0, 0], [0, (quarter * Math.PI) / 2, 0]).multiply(transform([x, 0, -half]));
    mouldings(shop.at(along(0)), 2 * half);
    fern(shop, [half - 0.65, 0, 0.65], 1.5);
    if (side === "north") frame(shop, SCREEN.width, SCREEN.height, SCREEN.y);
    for (let n = 0; n < bays; n++) {
      const fromMiddle = n - (bays - 1) / 2;
      const [x, step] = [fromMiddle * width, Math.abs(fromMiddle)];
      paper.origin = along(x);
      paper.add(new PlaneGeometry(width, HEIGHT), "white", [0, HEIGHT / 2, 0]);
      const clearOfTheScreen = (at: number) =>
        side !== "north" || Math.abs(at) > SCREEN.width / 2 + 0.3;
      if (n > 0 && clearOfTheScreen(x - width / 2)) pilaster(shop.at(along(x - width / 2)));
      if (!clearOfTheScreen(Math.abs(x) - width / 2)) continue;
      shop.at(along(x));
      if (side === "south" && step === 0) door(shop);
      else if (side === "east" && step === 0) {
        fireplace(shop, fire);
        painting(shop, canvases);
      } else if (side === "west" ? step % 2 === 0 : side === "south" && step % 2 === 1)
        tallWindow(shop, panes);
      else if (side === "east" && step === 1) painting(shop, canvases);
      else bookcase(shop, width - 0.75, quarter * bays + n);
    }
  }
  const maps = [
    [paper, bay(DADO / HEIGHT, SCONCE / HEIGHT)],
    [panes, evening()],
    [canvases, landscape()],
    [fire, embers()],
  ] as const;
  hall.add(
    ...maps.map(([batch, map]) => batch.mesh(new MeshBasicMaterial({ map, vertexColors: true }))),
  );
  shop
    .at(transform())
    .lit.add(new PlaneGeometry(2 * half, 2 * half), "#6b5136", [0, HEIGHT, 0], [-FLAT, 0, 0]);
  for (let n = 1; n < bays; n++) {
    shop.wood.box([0.24, 0.22, 2 * half], DARK_OAK, [n * width - half, HEIGHT - 0.1, 0]);
    shop.wood.box([2 * half, 0.2, 0.24], DARK_OAK, [0, HEIGHT - 0.1, n * width - half]);
  }
}

/** Everything in the room that never moves. */
export function buildHall(plan: FloorPlan): Group {
  const half = plan.half_width / 100;
  const [hall, shop, boards] = [new Group(), new Workshop(), new Batch(false)];
  lineTheWalls(shop, hall, half);
  settee(shop.at(transform()));
  for (const x of [-0.52, 0.52])
    for (const z of [-0.4, 0.4]) chandelier(shop.at(transform([x * half, 0, z * half])), HEIGHT);
  for (const table of plan.tables) {
    boards.origin = standing(table.middle);
    boards.add(new PlaneGeometry(8 * SQUARE, 8 * SQUARE), "white", [0, BOARD_TOP, 0], [FLAT, 0, 0]);
    chessTable(shop.at(boards.origin));
    shop.halo([0.44, 0.98, -0.27], 0.9);
    for (const color of COLORS) chair(shop.at(standing(table[color])));
  }
  shop.deliverTo(hall);
  const chandeliers = new DirectionalLight("#ffe0b0", 1.5);
  chandeliers.position.set(1.2, 3, 1.8);
  const hearth = new DirectionalLight("#ffb070", 0.6);
  hearth.position.set(-2, 0.8, -1);
  const squares = boards.mesh(new MeshLambertMaterial({ map: chequers(), color: "#e4e4ec" }));
  return hall.add(
    ...floor(plan, half),
    squares,
    new HemisphereLight("#ffefd8", "#9a6a44", 2.3),
    chandeliers,
    hearth,
  );
}
