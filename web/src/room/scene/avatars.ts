import { Color, Group, MeshBasicMaterial, MeshLambertMaterial, PlaneGeometry } from "three";
import { CSS2DObject } from "three/addons/renderers/CSS2DRenderer.js";
import { COLORS, type Person, type Place } from "../../protocol";
import { shownRating } from "../People";
import { turnTowards } from "../trail";
import { me, sitter, type Visit } from "../visit";
import { distance } from "../walker";
import { Copies } from "./copies";
import { Figure, type Pose, shapes } from "./figure";
import { spot } from "./paints";
import { dice, pick } from "./shapes";

const JACKETS = [
  "#3a5f8f",
  "#9a3a34",
  "#c2913c",
  "#3f7a5a",
  "#6a4a86",
  "#c9b691",
  "#2f3a4e",
  "#b5633a",
  "#3f8088",
];
const TROUSERS = ["#2b2a33", "#4a3a2c", "#5b5e66", "#222c40"];
const SKINS = ["#f3cfb0", "#e2b088", "#c68a5c", "#94603c", "#65402a"];
const HAIR = ["#241812", "#4e3018", "#8a4a20", "#c9a05a", "#b8b4ac", "#15120f"];
const MOST = 64;
const GESTURE_MS = 2200;
const BUBBLE_MS = 6000;

/** Somebody's looks follow from their name, so they are the same to everybody, every evening. */
function looksOf(name: string) {
  const roll = dice(
    [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 99_991, 7),
  );
  const tint = (tints: string[]) => new Color(pick(tints, () => (roll() * 4099) % 1));
  return {
    jacket: tint(JACKETS),
    trousers: tint(TROUSERS),
    skin: tint(SKINS),
    hair: tint(HAIR),
    cut: pick(["short", "short", "bun", "long"] as const, roll),
  };
}

class Avatar {
  readonly tag = new CSS2DObject(
    Object.assign(document.createElement("div"), { className: "tag" }),
  );
  readonly bubble = document.createElement("q");
  readonly rating = document.createElement("small");
  readonly looks: ReturnType<typeof looksOf>;
  readonly pose: Pose = { seated: 0, pace: 0, stride: 0 };

  constructor(
    name: string,
    public place: Place,
  ) {
    this.looks = looksOf(name);
    const label = document.createElement("span");
    label.append(Object.assign(document.createElement("bdi"), { textContent: name }), this.rating);
    this.tag.element.append(this.bubble, label);
    this.tag.center.set(0.5, 1);
  }

  /** Whether they are still moving. `ease` is the share of any change of posture that this frame makes. */
  follow(target: Place, seated: boolean, ease: number, ms: number): boolean {
    const { place, pose } = this;
    const settling = Math.abs(pose.seated - Number(seated)) > 0.01;
    const share = settling ? ease : 1;
    this.place = {
      x: place.x + (target.x - place.x) * share,
      z: place.z + (target.z - place.z) * share,
      heading: turnTowards(place.heading, target.heading, share),
    };
    const moved = distance(place, this.place);
    pose.seated += (Number(seated) - pose.seated) * share;
    pose.stride += moved / 32;
    pose.pace += ((settling ? 0 : Math.min(1, (4 * moved) / ms)) - pose.pace) * ease;
    return settling || moved > 0.01 || pose.pace > 0.01;
  }
}

export class Avatars extends Group {
  private readonly figure = new Figure();
  private readonly cast = new Map<string, Avatar>();
  private readonly parts;
  private readonly shadows: Copies;

  constructor(private readonly visit: Visit) {
    super();
    const cloth = new MeshLambertMaterial({ vertexColors: true });
    const parts = Object.entries(shapes()).map(([name, shape]) => [
      name,
      new Copies(shape, cloth, 4 * MOST),
    ]);
    this.parts = Object.fromEntries(parts) as Record<keyof ReturnType<typeof shapes>, Copies>;
    const shade = new MeshBasicMaterial({
      map: spot("#0c0603"),
      transparent: true,
      opacity: 0.8,
      depthWrite: false,
    });
    this.shadows = new Copies(
      new PlaneGeometry(1, 1).rotateX(-Math.PI / 2).translate(0, 0.025, 0),
      shade,
      MOST,
    );
    this.add(...Object.values(this.parts), this.shadows);
  }

  /** Whether anybody is moving. */
  draw(now: number, ms: number, ease: number, withOwn: boolean): boolean {
    const state = this.visit.store.getState();
    const own = me(state);
    let moving = false;
    const seen = new Set<string>();
    for (const copies of [...Object.values(this.parts), this.shadows]) copies.begin();
    const show = (
      key: string,
      name: string,
      place: Place,
      seated: boolean,
      rating: string,
      person?: Person,
    ) => {
      const avatar = this.cast.get(key) ?? this.admit(key, name, place);
      const remark = state.remarks.findLast(
        (one) => one.person === person?.number && one.deed !== "door",
      );
      const age = remark ? now - remark.at : Infinity;
      const gesturing = remark?.deed && age < GESTURE_MS && ease < 1;
      const bubble = age < (remark?.deed ? GESTURE_MS : BUBBLE_MS) ? (remark?.text ?? "") : "";
      avatar.pose.gesture = gesturing
        ? {
            deed: remark.deed,
            seconds: age / 1000,
            strength: Math.min(1, age / 250, (GESTURE_MS - age) / 250),
          }
        : undefined;
      moving =
        avatar.follow(place, seated, ease, ms) ||
        gesturing ||
        avatar.bubble.textContent !== bubble ||
        moving;
      if (avatar.bubble.textContent !== bubble) avatar.bubble.textContent = bubble;
      if (avatar.rating.textContent !== rating) avatar.rating.textContent = rating;
      seen.add(key);
      avatar.tag.visible = person !== own || (bubble !== "" && withOwn && !seated);
      if (person !== own || (withOwn && !seated)) this.dress(avatar);
    };
    for (const person of state.people) {
      const { number, player, chair } = person;
      show(
        `${number} ${player.name}`,
        player.name,
        this.visit.placeOf(person, now),
        chair !== null,
        shownRating(person, state),
        person,
      );
    }
    // The computer, and an opponent in another room, get somebody to sit in for them.
    for (const { number, seen: game } of state.tables) {
      for (const color of game && !game.result ? COLORS : []) {
        const [name, place] = [
          game?.[color].name ?? "",
          state.room?.plan.tables[number - 1]?.[color],
        ];
        const isAway =
          !sitter(state, number, color) && !state.people.some(({ player }) => player.name === name);
        if (place && isAway) show(`${number}${color} ${name}`, name, place, true, "");
      }
    }
    for (const [key, avatar] of this.cast) {
      if (seen.has(key)) continue;
      this.remove(avatar.tag);
      moving = this.cast.delete(key);
    }
    return moving;
  }

  private admit(key: string, name: string, place: Place): Avatar {
    const avatar = new Avatar(name, place);
    this.cast.set(key, avatar);
    this.add(avatar.tag);
    return avatar;
  }

  private dress({ place, pose, looks, tag }: Avatar): void {
    const { figure, parts } = this;
    figure.position.set(place.x / 100, 0, place.z / 100);
    figure.rotation.y = (-place.heading * Math.PI) / 180;
    figure.strike(pose);
    figure.neck.localToWorld(tag.position.set(0, 0.42, 0));
    this.shadows.put(figure.matrixWorld);
    parts.jacket.put(figure.back.matrixWorld, looks.jacket);
    parts.shirt.put(figure.back.matrixWorld);
    parts.head.put(figure.neck.matrixWorld, looks.skin);
    parts.face.put(figure.neck.matrixWorld);
    parts[looks.cut].put(figure.neck.matrixWorld, looks.hair);
    for (const { shoulder, elbow, hip, knee } of figure.limbs) {
      for (const { matrixWorld } of [shoulder, elbow]) parts.arm.put(matrixWorld, looks.jacket);
      for (const { matrixWorld } of [hip, knee]) parts.leg.put(matrixWorld, looks.trousers);
      parts.hand.put(elbow.matrixWorld, looks.skin);
      parts.shoe.put(knee.matrixWorld);
    }
  }
}
