import { type Ray, Raycaster, Vector2 } from "three";
import type { Chair } from "../../protocol";
import type { Point } from "../walker";
import type { Viewpoint } from "./viewpoint";

export type Nearby = Chair | "wall";

interface Deeds {
  /** A press or a release of the pointer, and whether the two made a click. */
  point(ray: Ray, phase: "press" | "release" | "click"): void;
  use(): void;
  stand(): void;
  /** One press of the direction pad. */
  nudge(right: number, up: number): void;
}

const DRAG_PIXELS = 7;
const DEAD_ZONE = 0.2;
const TURNS_A_MS = 0.0024;
/** By the standard layout's button numbers. */
const DIRECTION_PAD = [
  [12, 0, 1],
  [13, 0, -1],
  [14, -1, 0],
  [15, 1, 0],
] as const;
const KEYS = {
  right: ["KeyD"],
  left: ["KeyA"],
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  turnRight: ["ArrowRight"],
  turnLeft: ["ArrowLeft"],
};

/** Such keys belong to a field, a dialog or the browser, and not to the room. */
export const isTyping = (event: KeyboardEvent): boolean =>
  event.ctrlKey ||
  event.metaKey ||
  event.altKey ||
  (event.target as HTMLElement).closest("input, select, dialog") !== null;

/** Keyboard, mouse, touch and gamepad, turned into walking, looking and a few deeds. */
export class Controls {
  private readonly down = new Set<string>();
  private buttons: boolean[] = [];

  constructor(
    canvas: HTMLElement,
    private readonly view: Viewpoint,
    private readonly deeds: Deeds,
    signal: AbortSignal,
  ) {
    const rayFrom = ({ offsetX, offsetY }: PointerEvent) => {
      const caster = new Raycaster();
      caster.setFromCamera(
        new Vector2(
          (2 * offsetX) / canvas.clientWidth - 1,
          1 - (2 * offsetY) / canvas.clientHeight,
        ),
        view,
      );
      return caster.ray;
    };
    let press: { x: number; y: number; dragged: boolean } | undefined;
    const on = <Name extends keyof HTMLElementEventMap>(
      target: EventTarget,
      name: Name,
      then: (event: HTMLElementEventMap[Name]) => void,
    ) => target.addEventListener(name, then as EventListener, { signal });
    on(canvas, "pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      press = { x: event.clientX, y: event.clientY, dragged: false };
      deeds.point(rayFrom(event), "press");
    });
    on(canvas, "pointermove", ({ clientX: x, clientY: y, isPrimary }) => {
      if (
        !press ||
        !isPrimary ||
        (!press.dragged && Math.hypot(x - press.x, y - press.y) < DRAG_PIXELS)
      )
        return;
      view.turn((press.x - x) / 260, (press.y - y) / 320);
      press = { x, y, dragged: true };
    });
    on(
      canvas,
      "pointerup",
      (event) => press && deeds.point(rayFrom(event), press.dragged ? "release" : "click"),
    );
    on(canvas, "lostpointercapture", () => {
      press = undefined;
    });
    on(window, "keydown", (event) => {
      if (isTyping(event) || event.repeat) return;
      if (event.code === "KeyE") deeds.use();
      else if (event.code === "Escape") deeds.stand();
      this.down.add(event.code);
    });
    on(window, "keyup", ({ code }) => this.down.delete(code));
    on(window, "blur", () => this.down.clear());
  }

  /** Turns the view, and returns which way the player is pushing. */
  poll(ms: number): Point {
    const pad = navigator.getGamepads?.().find((one) => one?.connected);
    const axis = (
      number: number,
      more: keyof typeof KEYS | null,
      less: keyof typeof KEYS | null,
    ) => {
      const held = (name: keyof typeof KEYS | null) =>
        Number(name !== null && KEYS[name].some((code) => this.down.has(code)));
      const tilt = pad?.axes[number] ?? 0;
      return held(more) - held(less) + (Math.abs(tilt) > DEAD_ZONE ? tilt : 0);
    };
    const pressed = pad?.buttons.map((button) => button.pressed) ?? [];
    const isNew = (button: number) => pressed[button] && !this.buttons[button];
    if (isNew(0)) this.deeds.use();
    if (isNew(1)) this.deeds.stand();
    for (const [button, right, up] of DIRECTION_PAD) if (isNew(button)) this.deeds.nudge(right, up);
    this.buttons = pressed;
    this.view.turn(
      axis(2, "turnRight", "turnLeft") * TURNS_A_MS * ms,
      (axis(3, null, null) * TURNS_A_MS * ms) / 2,
    );
    const { x, y } = new Vector2(axis(0, "right", "left"), axis(1, "back", "forward"))
      .clampLength(0, 1)
      .rotateAround(new Vector2(), this.view.yaw);
    return { x, z: y };
  }
}
