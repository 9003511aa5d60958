import {
  AdditiveBlending,
  BufferGeometry,
  type Group,
  type Matrix4,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshMatcapMaterial,
  Points,
  PointsMaterial,
  Vector3,
} from "three";
import { polish, spot, woodGrain } from "./paints";
import { Batch, type Triple } from "./shapes";

export const WALNUT = "#6b4023";
export const DARK_OAK = "#452815";
export const LAMPLIGHT = "#ffe2a8";

/** One batch for each material that the room's fixed things are made of. */
export class Workshop {
  readonly wood = new Batch();
  readonly cloth = new Batch();
  readonly brass = new Batch(false);
  readonly lit = new Batch(false);
  private readonly halos = new Map<number, Vector3[]>();

  at(origin: Matrix4): this {
    for (const batch of [this.wood, this.cloth, this.brass, this.lit]) batch.origin = origin;
    return this;
  }

  halo(at: Triple, size: number): void {
    this.halos.set(size, [
      ...(this.halos.get(size) ?? []),
      new Vector3(...at).applyMatrix4(this.lit.origin),
    ]);
  }

  deliverTo(group: Group): void {
    group.add(
      this.wood.mesh(new MeshLambertMaterial({ vertexColors: true, map: woodGrain() })),
      this.cloth.mesh(new MeshLambertMaterial({ vertexColors: true })),
      this.brass.mesh(
        new MeshMatcapMaterial({
          vertexColors: true,
          matcap: polish("#f3d58e", "#b0832f", "#4a3010", "#e8c070"),
        }),
      ),
      this.lit.mesh(new MeshBasicMaterial({ vertexColors: true })),
    );
    for (const [size, points] of this.halos) {
      const glow = new PointsMaterial({
        size,
        map: spot("#ffb45a"),
        blending: AdditiveBlending,
        opacity: 0.5,
        transparent: true,
        depthWrite: false,
      });
      group.add(new Points(new BufferGeometry().setFromPoints(points), glow));
    }
  }
}
