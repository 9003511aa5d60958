import type { FloorPlan, Place } from "../protocol";
import { STEP_MS, turnTowards } from "./trail";

export interface Point {
  x: number;
  z: number;
}

const TICK_MS = 25;
/** A hidden tab is woken about once a second. */
const LONGEST_LAPSE_MS = 1500;
const ELBOW_ROOM = 42;
/** After this long against other people, a walker squeezes past. */
const PATIENCE_MS = 1200;

export const distance = (one: Point, two: Point): number =>
  Math.hypot(one.x - two.x, one.z - two.z);

function nearestOn({ start: from, end: to }: Shape, point: Point): Point {
  const [dx, dz] = [to.x - from.x, to.z - from.z];
  const along = ((point.x - from.x) * dx + (point.z - from.z) * dz) / (dx * dx + dz * dz || 1);
  const share = Math.min(1, Math.max(0, along));
  return { x: from.x + dx * share, z: from.z + dz * share };
}

type Shape = { start: Point; end: Point; radius: number };

/** The nearest point outside `shape`, if `point` is inside it, and which way is out. */
function outside(shape: Shape, point: Point): (Point & { out: Point }) | undefined {
  const core = nearestOn(shape, point);
  const gap = distance(core, point);
  if (gap >= shape.radius) return undefined;
  const out = gap ? { x: (point.x - core.x) / gap, z: (point.z - core.z) / gap } : { x: 0, z: 1 };
  return { x: core.x + out.x * shape.radius, z: core.z + out.z * shape.radius, out };
}

/** The player's own feet. Whether a key, a click, a button or a word sets them going, they walk the same. */
export class Walker {
  /** Where keys or a stick are pushing, at most 1 long. */
  push: Point = { x: 0, z: 0 };
  seated = false;
  private goal?: Point & { within: number; arrive?: () => void; jostled: number };
  /** Which way round the thing in the way, kept until it has been passed. */
  private round = 0;
  private clock = performance.now();
  private sentAt = 0;
  private unsent = false;

  constructor(
    public place: Place,
    private readonly plan: FloorPlan,
    private readonly others: () => Point[],
    private readonly onStep: (step: Place & { at: number }) => void,
  ) {}

  get destination(): Point | undefined {
    return this.goal;
  }

  goTo(target: Point, within = 8, arrive?: () => void): void {
    const { x, z } = arrive ? target : this.allowed(target, this.plan.obstacles);
    this.goal = { x, z, within, arrive, jostled: 0 };
  }

  advance(now: number): void {
    this.clock = Math.max(this.clock, now - LONGEST_LAPSE_MS);
    while (this.clock < now) {
      const ms = Math.min(TICK_MS, now - this.clock);
      this.clock += ms;
      if (!this.seated) this.tick(ms);
      if (this.clock - this.sentAt >= STEP_MS) this.send();
    }
  }

  private tick(ms: number): void {
    const { place, plan } = this;
    if (this.push.x || this.push.z) this.goal = undefined;
    const { goal } = this;
    const left = goal ? distance(place, goal) : Infinity;
    if (goal && left <= goal.within) {
      this.goal = undefined;
      this.send();
      goal.arrive?.();
      return;
    }
    let way = goal ? { x: (goal.x - place.x) / left, z: (goal.z - place.z) / left } : this.push;
    if (!way.x && !way.z) return;
    const stride = Math.min(left, (plan.speed * ms) / 1000);
    const ahead = () => ({ x: place.x + way.x * stride, z: place.z + way.z * stride });
    const people = this.others().map((other) => ({
      start: other,
      end: other,
      radius: ELBOW_ROOM,
    }));
    const inTheWay = people.filter((person) => outside(person, ahead()));
    if (goal && inTheWay.length > 0) goal.jostled += ms;
    const shapes = [...(goal && goal.jostled > PATIENCE_MS ? [] : inTheWay), ...plan.obstacles];
    const out = goal && shapes.map((shape) => outside(shape, ahead())).findLast(Boolean)?.out;
    if (out) {
      this.round ||= Math.sign(out.x * way.z - out.z * way.x) || 1;
      way = { x: -out.z * this.round, z: out.x * this.round };
    } else this.round = 0;
    const { x, z } = this.allowed(ahead(), shapes);
    // Being pushed out of somebody must not be faster than walking.
    const share = Math.min(1, stride / (distance(place, { x, z }) || 1));
    const facing = (Math.atan2(way.x, -way.z) * 180) / Math.PI;
    this.place = {
      x: place.x + (x - place.x) * share,
      z: place.z + (z - place.z) * share,
      heading: turnTowards(place.heading, facing, Math.min(1, ms / 90)),
    };
    this.unsent = true;
  }

  private allowed(point: Point, shapes: Shape[]): Point {
    const { x, z } = shapes.reduce<Point>((at, shape) => outside(shape, at) ?? at, point);
    const within = (value: number) =>
      Math.min(this.plan.walkable, Math.max(-this.plan.walkable, value));
    return { x: within(x), z: within(z) };
  }

  private send(): void {
    if (!this.unsent) return;
    const { x, z, heading } = this.place;
    this.unsent = false;
    this.sentAt = this.clock;
    this.onStep({
      x: Math.round(x),
      z: Math.round(z),
      heading: ((Math.round(heading) % 360) + 360) % 360,
      at: Math.round(this.clock),
    });
  }
}
