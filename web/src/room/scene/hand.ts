import {
  Box3,
  CircleGeometry,
  Color,
  Group,
  MathUtils,
  type Matrix4,
  MeshBasicMaterial,
  Plane,
  PlaneGeometry,
  type Ray,
  RingGeometry,
  Vector3,
} from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { colorOf, fileOf, piecesIn, rankOf, squareAt } from "../../play/placement";
import { type Pointing, pointingOf } from "../../play/pointing";
import type { Session } from "../../play/session";
import type { Color as Side } from "../../protocol";
import { Copies } from "./copies";
import { transform } from "./shapes";
import { BOARD_TOP, middleOf, SQUARE, squareUnder } from "./table";

const TINTS = {
  last: new Color("#f0b818"),
  chosen: new Color("#1f7a4e"),
  premove: new Color("#2d5fba"),
  cursor: new Color("#19b8e6"),
  check: new Color("#ff2412"),
};
const squaresOf = (uci?: string | null): string[] => uci?.match(/[a-h][1-8]/g) ?? [];

/** The board in front of a seated player: its letters and numbers, its marks, and picking its pieces up. */
export class Hand extends Group {
  held?: string;
  /** The square that a gamepad is on, once it has been used. */
  private cursor?: string;
  private seat?: { table: Matrix4; color: Side; session?: Session };
  private readonly washes: Copies;
  private readonly dots: Copies;
  private readonly rings: Copies;
  private readonly labels = [..."abcdefgh12345678"].map(
    (textContent) =>
      new CSS2DObject(
        Object.assign(document.createElement("span"), { className: "coordinate", textContent }),
      ),
  );

  constructor() {
    super();
    const paint = new MeshBasicMaterial({ transparent: true, opacity: 0.6, depthWrite: false });
    const flat = (shape: PlaneGeometry | CircleGeometry | RingGeometry, y: number) =>
      new Copies(
        shape
          .scale(SQUARE, SQUARE, 1)
          .rotateX(-Math.PI / 2)
          .translate(0, y, 0),
        paint,
        64,
      );
    this.washes = flat(new PlaneGeometry(), 0.0004);
    this.dots = flat(new CircleGeometry(0.17, 16), 0.0012);
    this.rings = flat(new RingGeometry(0.38, 0.5, 20), 0.0012);
    this.add(this.washes, this.dots, this.rings, ...this.labels);
  }

  private get pointing(): Pointing | undefined {
    const session = this.seat?.session;
    return session && pointingOf(session);
  }

  private get pieces(): Map<string, string> {
    const { game, peek } = this.seat?.session?.store.getState() ?? {};
    return piecesIn(peek ?? game?.state.placement ?? "");
  }

  sitAt(seat: Hand["seat"]): void {
    this.seat = seat;
    this.visible = seat !== undefined;
    if (!this.pointing) this.cursor = undefined;
    if (!this.pointing || !this.isOwn(this.held)) this.held = undefined;
    if (!seat) return;
    const edge = (seat.color === "white" ? 1 : -1) * 4.3 * SQUARE;
    for (const [n, { position }] of this.labels.entries()) {
      position.copy(middleOf(squareAt(n % 8, n % 8)));
      (n < 8 ? position.setZ(edge) : position.setX(-edge)).applyMatrix4(seat.table);
    }
    this.mark();
  }

  /** A press picks a piece up or puts it down. Letting go elsewhere puts it down too, as in a drag. */
  point(ray: Ray, pressing: boolean): void {
    this.cursor = undefined;
    this.touch(this.squaresUnder(ray), pressing);
  }

  /** Moves the cursor as the player sees the board. It begins on their king's pawn. */
  nudge(right: number, up: number): void {
    if (!this.pointing) return;
    const side = this.seat?.color === "white" ? 1 : -1;
    const along = (line: number, by: number) => MathUtils.clamp(line + side * by, 0, 7);
    const from = this.cursor ?? (side > 0 ? "e2" : "e7");
    this.cursor = squareAt(along(fileOf(from), right), along(rankOf(from), up));
    this.mark();
  }

  /** At the cursor. Where a promotion has been asked about, it takes the first piece offered, the queen. */
  press(): void {
    const [offered] = this.seat?.session?.store.getState().question?.options ?? [];
    if (offered && offered.uci === `${offered.uci.slice(0, 2)}${this.cursor}q`)
      this.pointing?.onMove(offered.uci);
    else if (this.cursor) this.touch([this.cursor], true);
    else this.nudge(0, 0);
  }

  putBack(): void {
    this.held = undefined;
    this.mark();
  }

  private touch(under: string[], pressing: boolean): void {
    const { held, pointing } = this;
    if (!pointing) return;
    const target = under.find((square) => this.targets().includes(square));
    const own = under.find((square) => this.isOwn(square));
    if (held && target && !(own && under[0] === own)) {
      this.held = undefined;
      pointing.onMove(held + target);
    } else if (pressing) {
      this.held = own === held ? undefined : own;
      if (!own) pointing.onCancelPremove();
    }
    this.mark();
  }

  private isOwn(square: string | undefined): boolean {
    const letter = square && this.pieces.get(square);
    return Boolean(letter && colorOf(letter) === this.seat?.color);
  }

  /** A premove may go anywhere: the server drops it if it turns out not to be legal. */
  private targets(): string[] {
    const { held, pointing } = this;
    if (!held || !pointing) return [];
    const everywhere = Array.from({ length: 64 }, (_, n) => squareAt(n % 8, n >> 3)).filter(
      (square) => square !== held,
    );
    return (
      pointing.legal?.filter((uci) => uci.startsWith(held)).map((uci) => uci.slice(2, 4)) ??
      everywhere
    );
  }

  /** That of the piece in the way, if there is one, and then that of the board behind it. */
  private squaresUnder(ray: Ray): string[] {
    if (!this.seat) return [];
    const local = ray.clone().applyMatrix4(this.seat.table.clone().invert());
    const struck = [...this.pieces].flatMap(([square, letter]) => {
      const size = new Vector3(
        0.4,
        /p/i.test(letter) ? 0.9 : /[kq]/i.test(letter) ? 1.6 : 1.15,
        0.4,
      ).multiplyScalar(SQUARE);
      const hit = local.intersectBox(
        new Box3().setFromCenterAndSize(middleOf(square).setY(BOARD_TOP + size.y / 2), size),
        new Vector3(),
      );
      return hit ? [{ square, away: hit.distanceTo(local.origin) }] : [];
    });
    const [piece] = struck.sort((one, two) => one.away - two.away);
    const onBoard = ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -BOARD_TOP), new Vector3());
    const square = onBoard && squareUnder(onBoard, this.seat.table);
    // A marked square is meant even if it shows only from behind a piece.
    const order =
      square &&
      this.pointing?.legal &&
      this.targets().includes(square) &&
      !this.targets().includes(piece?.square ?? "")
        ? [square]
        : [piece?.square, square];
    return order.filter((one) => typeof one === "string");
  }

  private mark(): void {
    const { seat, held, pointing, pieces } = this;
    const { game, question, hint } = seat?.session?.store.getState() ?? {};
    const put = (copies: Copies, squares: string[], tint: Color) => {
      for (const square of new Set(squares))
        copies.put(
          transform(middleOf(square).toArray()).premultiply(seat?.table ?? transform()),
          tint,
        );
    };
    for (const copies of [this.washes, this.dots, this.rings]) copies.begin();
    if (!game?.state.placement) return;
    const last = game.moves.at(-1);
    const king = game.state.turn === "white" ? "K" : "k";
    const targets = [
      ...(pointing?.legal ? this.targets() : []),
      ...(question?.options.map(({ uci }) => uci.slice(2, 4)) ?? []),
    ];
    put(this.washes, squaresOf(last?.uci), TINTS.last);
    put(
      this.washes,
      [...pieces.keys()].filter(
        (square) => pieces.get(square) === king && /[+#]/.test(last?.san ?? ""),
      ),
      TINTS.check,
    );
    put(this.washes, squaresOf(pointing?.premove ?? hint), TINTS.premove);
    put(
      this.washes,
      [...squaresOf(held), ...(question?.options.map(({ uci }) => uci.slice(0, 2)) ?? [])],
      TINTS.chosen,
    );
    put(this.rings, squaresOf(this.cursor), TINTS.cursor);
    put(
      this.dots,
      targets.filter((square) => !pieces.has(square)),
      TINTS.chosen,
    );
    put(
      this.rings,
      targets.filter((square) => pieces.has(square) && square !== this.cursor),
      TINTS.chosen,
    );
  }
}
