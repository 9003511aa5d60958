import { MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Color, FloorPlan, Place } from "../../protocol";
import { standing } from "./shapes";
import { BOARD_TOP } from "./table";
import { HEIGHT } from "./walls";

const BEHIND = 3.1;

/** The camera: behind somebody who walks, and over the board of somebody who sits. */
export class Viewpoint extends PerspectiveCamera {
  /** Which way it looks, clockwise from north, and how far down. Both are in radians. */
  yaw = 0;
  pitch = 0.16;
  /** Not when their head would be in the way. */
  showsWalker = true;
  private readonly aim = new Vector3();
  private readonly wanted = { eye: new Vector3(), aim: new Vector3(), fov: 55 };

  constructor() {
    super(55, 1, 0.15, 60);
  }

  turn(right: number, down: number): void {
    this.yaw += right;
    this.pitch = MathUtils.clamp(this.pitch + down, -0.3, 1.1);
  }

  follow({ x, z }: Place, plan: FloorPlan): void {
    const { eye, aim } = this.wanted;
    const [sin, cos] = [Math.sin(this.yaw), Math.cos(this.yaw)];
    const way = new Vector3(
      sin * Math.cos(this.pitch),
      -Math.sin(this.pitch),
      -cos * Math.cos(this.pitch),
    );
    const limit = plan.half_width / 100 - 0.55;
    // It looks past the right shoulder, and rises when a wall keeps it from standing back.
    const free = new Vector3(x / 100 + 0.45 * cos, 1.8, z / 100 + 0.45 * sin).addScaledVector(
      way,
      -BEHIND,
    );
    eye.copy(free).clamp(new Vector3(-limit, 0.8, -limit), new Vector3(limit, HEIGHT - 0.5, limit));
    eye.y += 0.12 * eye.distanceTo(free);
    this.showsWalker = this.pitch > -0.1 && eye.distanceTo(free) < BEHIND / 2;
    aim.copy(eye).addScaledVector(way, 4);
    this.wanted.fov = this.aspect < 1 ? 72 : 55;
  }

  overlook(table: Place, color: Color): void {
    const side = color === "white" ? 1 : -1;
    // A narrow window gives up the trays and the clock before it makes the squares too small to tap.
    const across = MathUtils.clamp(0.4 * this.aspect, 0.345, 0.56);
    const away = Math.max(1.02, across / this.aspect / Math.tan(MathUtils.degToRad(20)));
    this.wanted.aim.set(0, BOARD_TOP, side * 0.02).applyMatrix4(standing(table));
    this.wanted.eye.set(0, BOARD_TOP + 0.8 * away, side * 0.6 * away).applyMatrix4(standing(table));
    this.wanted.fov = 40;
    this.yaw = MathUtils.degToRad(table.heading) + (side > 0 ? 0 : Math.PI);
  }

  /** Whether it has moved. */
  glide(ease: number): boolean {
    const { eye, aim, fov } = this.wanted;
    const gap =
      this.position.distanceTo(eye) + this.aim.distanceTo(aim) + Math.abs(this.fov - fov) / 50;
    if (gap < 1e-6) return false;
    const share = gap < 0.004 ? 1 : ease;
    this.position.lerp(eye, share);
    this.lookAt(this.aim.lerp(aim, share));
    this.fov += (fov - this.fov) * share;
    this.updateProjectionMatrix();
    return true;
  }
}
