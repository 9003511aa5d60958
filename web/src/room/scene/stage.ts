import { Box3, Group, Plane, type Ray, Scene, Sphere, Vector3, WebGLRenderer } from "three";
import { CSS2DRenderer } from "three/addons/renderers/CSS2DRenderer.js";
import { START } from "../../play/placement";
import { COLORS, type FloorPlan } from "../../protocol";
import { cueFor, play } from "../../sound/cues";
import { turnTowards } from "../trail";
import type { Wall } from "../useWall";
import { isFree, me, type RoomState, type Visit } from "../visit";
import { distance, type Point } from "../walker";
import { Avatars } from "./avatars";
import { Chessmen, ChessSet } from "./chessmen";
import { Clocks } from "./clocks";
import { Controls, type Nearby } from "./controls";
import { buildHall } from "./hall";
import { Hand } from "./hand";
import { release, standing } from "./shapes";
import { Sharpness } from "./sharpness";
import { Viewpoint } from "./viewpoint";
import { SCREEN, WallBoard } from "./wallBoard";

const SETTLES_IN_MS = 130;
const stillness = matchMedia("(prefers-reduced-motion)");

/** What depends on the floor plan, and is built again when the tables are changed. */
class Fittings extends Group {
  readonly sets: ChessSet[];
  readonly chessmen: Chessmen;
  readonly clocks: Clocks;
  readonly wallBoard: WallBoard;
  /** Where to stand to have a good look at the wall. */
  readonly beforeTheWall: Point;

  constructor(readonly plan: FloorPlan) {
    super();
    this.sets = plan.tables.map(({ middle }) => new ChessSet(standing(middle)));
    this.chessmen = new Chessmen(plan.tables.length);
    this.clocks = new Clocks(plan);
    this.wallBoard = new WallBoard(plan.half_width / 100);
    this.beforeTheWall = { x: -45, z: 190 - plan.half_width };
    this.add(buildHall(plan), this.chessmen, this.clocks, this.wallBoard);
  }
}

/** The 3D view of a visit. It draws a frame only when something in it has changed. */
export class Stage {
  private readonly renderer = new WebGLRenderer({ antialias: true });
  private readonly tags = new CSS2DRenderer();
  private readonly sharpness = new Sharpness(this.renderer);
  private readonly scene = new Scene();
  private readonly view = new Viewpoint();
  private readonly hand = new Hand();
  private readonly avatars: Avatars;
  private readonly controls: Controls;
  private readonly resizing = new ResizeObserver(() => this.resize());
  private readonly listening = new AbortController();
  private fittings?: Fittings;
  private wall: Wall = { title: "" };
  private nearby?: Nearby;
  private facingTheWall = false;
  private shown?: { state: RoomState; game: unknown; nearest?: ChessSet };
  private stale = true;
  private gliding = false;
  private lastFrame = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly visit: Visit,
    private readonly page: { onNearby: (nearby: Nearby | undefined) => void; onWall: () => void },
  ) {
    const canvas = this.renderer.domElement;
    Object.assign(canvas, {
      role: "img",
      ariaLabel: "The room in 3D. The list view has all that it shows.",
    });
    this.tags.domElement.ariaHidden = "true";
    element.append(canvas, this.tags.domElement);
    this.avatars = new Avatars(visit);
    this.scene.add(this.avatars, this.hand);
    const deeds = {
      point: (ray: Ray, phase: string) => this.point(ray, phase),
      use: () => {
        if (this.nearby) this.use(this.nearby);
        else this.hand.press();
        this.stale = true;
      },
      stand: () => {
        if (this.hand.held) this.hand.putBack();
        else if (visit.walker?.seated) visit.send({ type: "stand" });
        this.stale = true;
      },
      nudge: (right: number, up: number) => {
        this.hand.nudge(right, up);
        this.stale = true;
      },
    };
    this.controls = new Controls(canvas, this.view, deeds, this.listening.signal);
    canvas.addEventListener("webglcontextrestored", () => this.resize());
    this.resizing.observe(element);
    this.renderer.setAnimationLoop(() => this.frame(performance.now()));
  }

  showOnWall(wall: Wall): void {
    this.wall = wall;
  }

  use(nearby: Nearby): void {
    if (nearby === "wall") this.page.onWall();
    else this.visit.sit(nearby);
  }

  walkToTheWall(): void {
    const { walker } = this.visit;
    if (walker?.seated) this.visit.send({ type: "stand" });
    this.facingTheWall = true;
    if (this.fittings) walker?.goTo(this.fittings.beforeTheWall, 10, this.page.onWall);
  }

  dispose(): void {
    this.listening.abort();
    this.resizing.disconnect();
    this.renderer.setAnimationLoop(null);
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.element.replaceChildren();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    this.renderer.setSize(width, height, false);
    this.tags.setSize(width, height);
    this.view.aspect = width / height;
    this.view.updateProjectionMatrix();
    this.stale = true;
  }

  private frame(now: number): void {
    const state = this.visit.store.getState();
    const { walker } = this.visit;
    if (document.hidden || this.element.clientWidth === 0 || !state.room || !walker) return;
    const ms = Math.max(1, now - this.lastFrame);
    const first = this.fittings?.plan !== state.room.plan;
    const ease = first || stillness.matches ? 1 : Math.min(0.99, 1 - Math.exp(-ms / SETTLES_IN_MS));
    const fittings = this.fittings && !first ? this.fittings : this.furnish(state.room.plan);
    this.lastFrame = now;

    walker.push = this.controls.poll(Math.min(ms, 200));
    walker.advance(now);
    const chair = me(state)?.chair;
    const table = chair && fittings.plan.tables[chair.table - 1];
    if (table) this.view.overlook(table.middle, chair.color);
    else this.view.follow(walker.place, fittings.plan);
    this.lookAround(state, fittings, ease);

    const moving = [
      this.view.glide(ease),
      this.avatars.draw(now, ms, ease, this.view.showsWalker),
      this.setTables(state, fittings, now),
    ].includes(true);
    const ticked = [
      fittings.clocks.show(state.tables, now),
      fittings.wallBoard.show(this.wall, now),
    ].includes(true);
    if (!(this.sharpness.adjust(moving, ms, now) || moving || ticked || this.stale)) return;
    this.stale = false;
    this.renderer.render(this.scene, this.view);
    this.tags.render(this.scene, this.view);
  }

  private furnish(plan: FloorPlan): Fittings {
    if (this.fittings) release(this.fittings.removeFromParent());
    this.fittings = new Fittings(plan);
    this.shown = undefined;
    this.scene.add(this.fittings);
    return this.fittings;
  }

  /** Whether any piece has to be drawn anew. */
  private setTables(state: RoomState, { sets, chessmen, plan }: Fittings, now: number): boolean {
    const chair = me(state)?.chair;
    const session = chair ? state.sessions[chair.table] : undefined;
    const game = session?.store.getState();
    const from = this.visit.walker?.place ?? { x: 0, z: 0 };
    const away = plan.tables.map(({ middle }) => distance(middle, from));
    const nearest = sets[away.indexOf(Math.min(...away))];
    const { shown } = this;
    if (
      shown?.state === state &&
      shown.game === game &&
      shown.nearest === nearest &&
      !this.gliding &&
      !this.stale
    )
      return false;
    this.shown = { state, game, nearest };
    for (const [n, { number, seen }] of state.tables.entries()) {
      const [set, own] = [sets[n], number === chair?.table];
      const placement = (own && game?.peek) || (seen ? (seen.placement ?? "") : START);
      if (!set?.arrange(placement, seen?.taken ?? "", now) || !shown || own || !seen?.last)
        continue;
      const { x, z } = new Vector3()
        .applyMatrix4(set.table)
        .applyMatrix4(this.view.matrixWorldInverse);
      play(cueFor(seen.last.san), { right: x, behind: z });
    }
    this.hand.sitAt(
      chair && nearest ? { table: nearest.table, color: chair.color, session } : undefined,
    );
    this.gliding = chessmen.draw(sets, nearest, this.hand.held, now, !stillness.matches);
    return true;
  }

  private freeChairs(state: RoomState, plan: FloorPlan) {
    const chairs = plan.tables.flatMap((table, n) =>
      COLORS.map((color) => ({ chair: { table: n + 1, color }, place: table[color] })),
    );
    return chairs.filter(({ chair }) => isFree(state, chair));
  }

  private lookAround(state: RoomState, { plan }: Fittings, ease: number): void {
    const { walker } = this.visit;
    if (!walker) return;
    const { place } = walker;
    const [seat] = this.freeChairs(state, plan).sort(
      (one, two) => distance(one.place, place) - distance(two.place, place),
    );
    const atTheWall = Math.abs(place.x) < 60 * SCREEN.width && place.z < 230 - plan.half_width;
    const nearby = walker.seated
      ? undefined
      : atTheWall
        ? "wall"
        : seat && distance(seat.place, place) < 0.75 * plan.reach
          ? seat.chair
          : undefined;
    if (JSON.stringify(nearby) !== JSON.stringify(this.nearby)) this.page.onNearby(nearby);
    this.nearby = nearby;
    this.facingTheWall &&= walker.destination !== undefined;
    if (!this.facingTheWall) return;
    this.view.yaw = (turnTowards((this.view.yaw * 180) / Math.PI, 0, ease) * Math.PI) / 180;
    this.view.pitch += (-0.26 - this.view.pitch) * ease;
  }

  private point(ray: Ray, phase: string): void {
    const { walker } = this.visit;
    if (!walker || !this.fittings) return;
    this.stale = true;
    if (walker.seated && phase !== "click") this.hand.point(ray, phase === "press");
    if (walker.seated || phase !== "click") return;
    const { plan, wallBoard } = this.fittings;
    const seats = this.freeChairs(this.visit.store.getState(), plan)
      .map(({ chair, place }) => ({
        chair,
        ball: new Sphere(new Vector3(place.x / 100, 0.55, place.z / 100), 0.42),
      }))
      .filter(({ ball }) => ray.intersectsSphere(ball))
      .sort(
        (one, two) => one.ball.distanceToPoint(ray.origin) - two.ball.distanceToPoint(ray.origin),
      );
    const floor = ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    this.facingTheWall = false;
    if (seats[0]) this.visit.sit(seats[0].chair);
    else if (ray.intersectsBox(new Box3().setFromObject(wallBoard))) this.walkToTheWall();
    else if (floor) walker.goTo({ x: 100 * floor.x, z: 100 * floor.z });
  }
}
