import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  Euler,
  LatheGeometry,
  type Material,
  Matrix4,
  Mesh,
  type Object3D,
  Quaternion,
  Texture,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Place } from "../../protocol";

export type Triple = [number, number, number];
/** A turned shape's outline, from the bottom up, as radius and height in turn. */
export type Profile = readonly number[];

export const pairs = (numbers: Profile): [number, number][] =>
  numbers.flatMap((first, n) => (n % 2 ? [] : [[first, numbers[n + 1] ?? 0] as [number, number]]));

export const turned = (profile: Profile, sides = 12): BufferGeometry =>
  new LatheGeometry(
    pairs(profile).map(([radius, height]) => new Vector2(radius, height)),
    sides,
  );

export const transform = (
  at: Triple = [0, 0, 0],
  turn: Triple = [0, 0, 0],
  scale: Triple = [1, 1, 1],
): Matrix4 =>
  new Matrix4().compose(
    new Vector3(...at),
    new Quaternion().setFromEuler(new Euler(...turn)),
    new Vector3(...scale),
  );

/** The scene is in metres, and things are modelled facing north, along -z. */
export const standing = ({ x, z, heading }: Place): Matrix4 =>
  transform([x / 100, 0, z / 100], [0, (-heading * Math.PI) / 180, 0]);

/** The same numbers for the same seed, so that everybody's room looks alike. */
export function dice(seed: number): () => number {
  let state = seed * 7919 + 13;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

export const pick = <Item>(items: readonly Item[], roll: () => number): Item =>
  items[Math.floor(roll() * items.length)] as Item;

/** Many fixed things of one material, drawn in one call. */
export class Batch {
  /** Where the next things go. */
  origin = new Matrix4();
  private readonly parts: BufferGeometry[] = [];

  /** With `grounded`, things darken towards the floor, which stands in for the shadows that are not computed. */
  constructor(private readonly grounded = true) {}

  add(
    shape: BufferGeometry,
    tint: string | Color,
    at?: Triple,
    turn?: Triple,
    scale?: Triple,
  ): void {
    const part = (shape.index ? shape.toNonIndexed() : shape.clone()).applyMatrix4(
      transform(at, turn, scale).premultiply(this.origin),
    );
    const points = part.getAttribute("position");
    const color = new Color(tint);
    const tints = new Float32Array(3 * points.count);
    for (let n = 0; n < points.count; n++) {
      const light = this.grounded ? Math.min(1, 0.4 + 1.1 * points.getY(n)) : 1;
      tints.set([color.r * light, color.g * light, color.b * light], 3 * n);
    }
    this.parts.push(part.setAttribute("color", new BufferAttribute(tints, 3)));
  }

  box(size: Triple, tint: string | Color, at?: Triple, turn?: Triple): void {
    this.add(new BoxGeometry(...size), tint, at, turn);
  }

  geometry(): BufferGeometry {
    return mergeGeometries(this.parts);
  }

  mesh(material: Material): Mesh {
    return new Mesh(this.geometry(), material);
  }
}

/** Gives back everything that `root` holds on the GPU. */
export function release(root: Object3D): void {
  root.traverse((object) => {
    if (!("material" in object)) return;
    const { geometry, material } = object as Mesh<BufferGeometry, Material>;
    for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
    material.dispose();
    geometry.dispose();
  });
}
