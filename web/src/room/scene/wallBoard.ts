import { type CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { clockFace } from "../../play/game";
import { colorOf, fileOf, piecesIn, rankOf, START } from "../../play/placement";
import { COLORS } from "../../protocol";
import { ratingText } from "../../standings/MemberLink";
import { clockOf, type Seen } from "../../watch/seen";
import type { Wall } from "../useWall";
import { fill, type Pen, painted, pool, SANS, SERIF } from "./paints";
import { drawPiece, type Kind } from "./staunton";

export const SCREEN = { width: 5.1, height: 3, y: 2.92 };
const [WIDTH, HEIGHT, MARGIN, SQUARE] = [1360, 800, 44, 89];
const PANEL = { x: 2 * MARGIN + 8 * SQUARE, width: WIDTH - 3 * MARGIN - 8 * SQUARE };

function write(pen: Pen, text: string, font: string, color: string, y: number): void {
  Object.assign(pen, { font, fillStyle: color });
  pen.fillText(text, PANEL.x + PANEL.width / 2, y, PANEL.width - 30);
}

function drawBoard(pen: Pen, placement: string, lastMove: string): void {
  const corner = (square: string) =>
    [MARGIN + fileOf(square) * SQUARE, MARGIN + (7 - rankOf(square)) * SQUARE] as const;
  for (let n = 0; n < 64; n++)
    fill(
      pen,
      (n + (n >> 3)) % 2 ? "#a87a4e" : "#ecd8b0",
      MARGIN + (n % 8) * SQUARE,
      MARGIN + (n >> 3) * SQUARE,
      SQUARE,
      SQUARE,
    );
  for (const square of lastMove.match(/[a-h][1-8]/g) ?? [])
    fill(pen, "#e8b820a0", ...corner(square), SQUARE, SQUARE);
  Object.assign(pen, { font: `600 26px ${SANS}`, fillStyle: "#e6c27a" });
  for (const [n, file] of [..."abcdefgh"].entries()) {
    pen.fillText(file, MARGIN + (n + 0.5) * SQUARE, HEIGHT - MARGIN / 2);
    pen.fillText(String(8 - n), MARGIN / 2, MARGIN + (n + 0.5) * SQUARE);
  }
  for (const [square, letter] of piecesIn(placement)) {
    pen.setTransform(SQUARE, 0, 0, SQUARE, ...corner(square));
    drawPiece(pen, letter.toLowerCase() as Kind, colorOf(letter) === "white");
  }
  pen.resetTransform();
}

function drawPlayers(pen: Pen, seen: Seen, times: string[]): void {
  for (const [n, color] of COLORS.entries()) {
    const y = color === "black" ? MARGIN : HEIGHT - MARGIN - 200;
    const { name, rating } = seen[color];
    const toMove = seen.clock_runs && seen.turn === color;
    fill(pen, toMove ? "#f6e7c1" : "#00000055", PANEL.x, y, PANEL.width, 200);
    const ink = toMove ? "#1d1712" : "#f1e7d5";
    write(
      pen,
      `${name}${rating ? `  ${ratingText(rating)}` : ""}`,
      `600 46px ${SERIF}`,
      ink,
      y + (times[n] ? 48 : 100),
    );
    write(pen, times[n] ?? "", `600 100px ${SANS}`, ink, y + 138);
  }
  const news =
    seen.result ?? (seen.placement ? seen.last?.name : "You are playing. This one is blindfold.");
  const lines = news?.split(/(?<=[.,:]) /).slice(0, 3) ?? [];
  for (const [n, line] of lines.entries())
    write(
      pen,
      line,
      `italic 500 52px ${SERIF}`,
      "#fff4dc",
      430 + 60 * (n - (lines.length - 1) / 2),
    );
}

/** The big board on the north wall. */
export class WallBoard extends Mesh {
  private readonly texture: CanvasTexture<HTMLCanvasElement>;
  private shown = "";

  constructor(halfWidth: number) {
    const texture = painted(WIDTH, HEIGHT, (pen) =>
      Object.assign(pen, { textAlign: "center", textBaseline: "middle" }),
    );
    super(new PlaneGeometry(SCREEN.width, SCREEN.height), new MeshBasicMaterial({ map: texture }));
    this.texture = texture;
    this.position.set(0, SCREEN.y, 0.1 - halfWidth);
  }

  /** Whether it has changed. */
  show({ title, seen }: Wall, now: number): boolean {
    const times = COLORS.map((color) => seen && clockOf(seen, color, now)).map((left) =>
      typeof left === "number" ? clockFace(left, false) : "",
    );
    const summary = JSON.stringify([title, seen?.game, seen?.receivedAt, times]);
    if (summary === this.shown) return false;
    this.shown = summary;
    const pen = this.texture.image.getContext("2d") as Pen;
    fill(pen, "#15281f", 0, 0, WIDTH, HEIGHT);
    pool(pen, WIDTH * 0.7, HEIGHT / 2, HEIGHT, "#2c5a47");
    drawBoard(pen, seen ? (seen.placement ?? "") : title ? START : "", seen?.last?.uci ?? "");
    if (seen) drawPlayers(pen, seen, times);
    else write(pen, "Parlor", `600 130px ${SERIF}`, "#f1e7d5", 370);
    write(pen, title, `600 30px ${SANS}`, "#e6c27a", seen ? 290 : 480);
    this.texture.needsUpdate = true;
    return true;
  }
}
