import {
  Group,
  type Matrix4,
  MeshBasicMaterial,
  MeshMatcapMaterial,
  PlaneGeometry,
  type Vector3,
} from "three";
import { piecesIn } from "../../play/placement";
import { Copies } from "./copies";
import { polish, spot } from "./paints";
import { transform } from "./shapes";
import { KINDS, piece } from "./staunton";
import { middleOf, SQUARE, trayPlace } from "./table";

const GLIDE_MS = 320;
const IN_THE_TRAY = 0.68;
/** Of one kind and colour on one table. With discs, every piece is a pawn. */
const MOST = 16;

interface Man {
  letter: string;
  from: Vector3;
  to: Vector3;
  /** None in a tray. */
  square?: string;
  movedAt: number;
}

/** One table's pieces. Told only where they should stand, it works out which have moved. */
export class ChessSet {
  men: Man[] = [];
  private shown = "";

  constructor(readonly table: Matrix4) {}

  /** Whether anything has changed. */
  arrange(placement: string, taken: string, now: number): boolean {
    if (this.shown === placement + taken) return false;
    this.shown = placement + taken;
    const inTray = (isWhite: boolean) =>
      [...taken]
        .filter((letter) => letter < "a" === isWhite)
        .map((letter, nth) => ({ letter, to: trayPlace(isWhite, nth) }));
    const onBoard = [...piecesIn(placement)].map(([square, letter]) => ({
      letter,
      square,
      to: middleOf(square),
    }));
    const places = [...onBoard, ...inTray(true), ...inTray(false)];
    const spare = new Set(this.men);
    const take = (letter: string, to: Vector3, within: number) => {
      const near = [...spare].filter(
        (man) => man.letter === letter && man.to.distanceTo(to) <= within,
      );
      const [man] = near.sort((one, two) => one.to.distanceTo(to) - two.to.distanceTo(to));
      if (man) spare.delete(man);
      return man;
    };
    const stayed = places.map(({ letter, to }) => take(letter, to, 0));
    this.men = places.map(
      (place, n) =>
        stayed[n] ?? {
          ...place,
          from: take(place.letter, place.to, Infinity)?.to ?? place.to,
          movedAt: now,
        },
    );
    return true;
  }
}

/** Draws every table's pieces: finely at the one that is nearest, and coarsely at the rest. */
export class Chessmen extends Group {
  private readonly copies = new Map<string, Copies>();
  private readonly shadows: Copies;

  constructor(tables: number) {
    super();
    const finish = (...tones: Parameters<typeof polish>) =>
      new MeshMatcapMaterial({ vertexColors: true, matcap: polish(...tones) });
    const boxwood = finish("#fff8e4", "#ecd6a6", "#9a7440", "#6e4c24");
    const ebony = finish("#6a5648", "#2b211b", "#0d0907", "#8a6a48");
    for (const fine of [true, false]) {
      for (const kind of KINDS) {
        const [shape, most] = [piece(kind, fine), MOST * (fine ? 1 : tables)];
        this.copies.set(kind.toUpperCase() + fine, new Copies(shape, boxwood, most));
        this.copies.set(kind + fine, new Copies(shape, ebony, most));
      }
    }
    const shade = new MeshBasicMaterial({
      map: spot("#140a04"),
      transparent: true,
      opacity: 0.85,
      depthWrite: false,
    });
    this.shadows = new Copies(
      new PlaneGeometry(1.35, 1.35).rotateX(-Math.PI / 2).translate(0, 0.014, 0),
      shade,
      32,
    );
    this.add(...this.copies.values(), this.shadows);
  }

  /** Whether any is still on its way. `lifted` is the square of a piece in the player's hand. */
  draw(
    sets: ChessSet[],
    nearest: ChessSet | undefined,
    lifted: string | undefined,
    now: number,
    glide: boolean,
  ): boolean {
    let moving = false;
    for (const copies of [...this.copies.values(), this.shadows]) copies.begin();
    for (const set of sets) {
      const fine = set === nearest;
      for (const { letter, from, to, square, movedAt } of set.men) {
        const share = glide && from !== to ? Math.min(1, Math.max(0, now - movedAt) / GLIDE_MS) : 1;
        const { x, y, z } = from.clone().lerp(to, share * share * (3 - 2 * share));
        const hop = Math.sin(Math.PI * share) * (/n/i.test(letter) || !square ? 0.06 : 0.008);
        const size = SQUARE * (square ? 1 : IN_THE_TRAY);
        // Knights look across the board, so that a player sees them in profile.
        const turn = letter < "a" ? -0.35 : Math.PI - 0.35;
        const where = (up: number) =>
          transform(
            [x, y + up, z],
            [0, /n/i.test(letter) ? turn : 0, 0],
            [size, size, size],
          ).premultiply(set.table);
        this.copies
          .get(letter + fine)
          ?.put(where(hop + (fine && square && square === lifted ? 0.014 : 0)));
        if (fine) this.shadows.put(where(0));
        moving ||= share < 1;
      }
    }
    return moving;
  }
}
