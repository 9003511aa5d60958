import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { dice, pick } from "./shapes";

export type Pen = CanvasRenderingContext2D;
export const SERIF = '"Fraunces Variable", Georgia, serif';
export const SANS = getComputedStyle(document.documentElement).getPropertyValue("--sans");

export function painted(
  width: number,
  height: number,
  paint: (pen: Pen) => void,
): CanvasTexture<HTMLCanvasElement> {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paint(canvas.getContext("2d") as Pen);
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.anisotropy = 4;
  return texture;
}

export function fill(
  pen: Pen,
  style: string | CanvasGradient,
  ...box: [number, number, number, number]
): void {
  pen.fillStyle = style;
  pen.fillRect(...box);
}

export function stops(gradient: CanvasGradient, ...colors: string[]): CanvasGradient {
  for (const [n, color] of colors.entries()) gradient.addColorStop(n / (colors.length - 1), color);
  return gradient;
}

/** `color` is six hex digits, and fades to nothing at `radius`. */
export function pool(
  pen: Pen,
  x: number,
  y: number,
  radius: number,
  color: string,
  strength = 1,
): void {
  const fading = [1, 0.72, 0.34, 0.1, 0].map(
    (share) =>
      color +
      Math.round(255 * share * strength)
        .toString(16)
        .padStart(2, "0"),
  );
  fill(
    pen,
    stops(pen.createRadialGradient(x, y, 0, x, y, radius), ...fading),
    x - radius,
    y - radius,
    2 * radius,
    2 * radius,
  );
}

export function grain(
  pen: Pen,
  roll: () => number,
  ...[x, y, width, height]: [number, number, number, number]
): void {
  for (let line = 0; line < height / 1.5; line++) {
    const style =
      roll() < 0.65 ? `rgb(40 18 4 / ${0.11 * roll()})` : `rgb(255 225 180 / ${0.09 * roll()})`;
    const from = roll() * roll() * width;
    fill(
      pen,
      style,
      x + from,
      y + roll() * (height - 1.5),
      (width - from) * Math.sqrt(roll()),
      0.5 + roll(),
    );
  }
}

export const woodGrain = () =>
  painted(256, 256, (pen) => {
    fill(pen, "#f4ece4", 0, 0, 256, 256);
    for (const seed of [1, 2, 3]) grain(pen, dice(seed), 0, 0, 256, 256);
  });

/** Herringbone, which repeats every eight widths of a block. */
export const parquet = () =>
  painted(512, 512, (pen) => {
    const width = 64;
    for (let row = -8; row < 12; row++) {
      for (let column = -3; column < 3; column++) {
        for (const upright of [0, 1]) {
          const roll = dice((((row % 8) + 8) % 8) * 2 + upright + 40);
          pen.resetTransform();
          pen.translate((row + 8 * column + 5 * upright) * width, (row - 3 * upright) * width);
          pen.rotate((upright * Math.PI) / 2);
          fill(pen, "#2a1609", 0, 0, 4 * width, width);
          fill(
            pen,
            pick(["#a06a38", "#935d30", "#ab7742", "#8a552b", "#9c6336"], () => (roll() * 97) % 1),
            1,
            1,
            4 * width - 2,
            width - 2,
          );
          for (const _ of [1, 2]) grain(pen, roll, 1, 1, 4 * width - 2, width - 2);
        }
      }
    }
  });

function petals(
  pen: Pen,
  count: number,
  radius: number,
  size: number,
  color: string,
  stoutness = 0.45,
): void {
  pen.fillStyle = color;
  for (let n = 0; n < count; n++) {
    const angle = (2 * Math.PI * n) / count;
    pen.beginPath();
    pen.ellipse(
      radius * Math.cos(angle),
      radius * Math.sin(angle),
      size,
      size * stoutness,
      angle,
      0,
      2 * Math.PI,
    );
    pen.fill();
  }
}

export const carpet = () =>
  painted(1024, 1024, (pen) => {
    const [red, navy, gold, cream] = ["#7d1f1c", "#1d2a44", "#c79a4e", "#e0cda2"];
    pen.translate(512, 512);
    const bands = [
      [520, navy],
      [500, gold],
      [495, red],
      [478, cream],
      [474, navy],
      [414, gold],
      [409, red],
      [396, cream],
      [393, red],
      [262, gold],
      [257, navy],
    ] as const;
    for (const [radius, color] of bands) petals(pen, 1, 0, radius, color, 1);
    const rings = [
      [120, 487, 5, gold],
      [40, 444, 22, red],
      [40, 444, 12, gold],
      [80, 464, 5, cream],
      [80, 424, 5, cream],
      [24, 330, 50, navy],
      [24, 330, 36, gold],
      [24, 330, 26, red],
      [24, 330, 10, cream],
      [96, 384, 5, gold],
      [48, 272, 8, cream],
      [32, 215, 32, red],
      [32, 215, 18, gold],
    ] as const;
    for (const [count, radius, size, color] of rings) petals(pen, count, radius, size, color);
    const roll = dice(5);
    for (let tuft = 0; tuft < 12_000; tuft++)
      fill(
        pen,
        roll() < 0.6 ? "#00000018" : "#ffe9c012",
        1024 * roll() - 512,
        1024 * roll() - 512,
        3,
        3,
      );
  });

/** One bay of a wall: panelling, damask, and half of the light of the sconce at each side. */
export const bay = (panelled: number, sconce: number) =>
  painted(512, 768, (pen) => {
    const dado = 768 * (1 - panelled);
    fill(pen, "#2a5544", 0, 0, 512, dado);
    for (let row = 0; row < 14; row++) {
      for (let column = 0; column <= 8; column++) {
        pen.setTransform(0.8, 0, 0, 1.25, 64 * column + 32 * (row % 2), 48 * row);
        petals(pen, 4, 14, 11, "#e6c27a1c");
        petals(pen, 8, 6, 5, "#e6c27a16");
      }
    }
    pen.resetTransform();
    fill(pen, "#5c361c", 0, dado, 512, 768 - dado);
    for (let panel = 0; panel < 4; panel++) {
      const [x, y, height] = [128 * panel + 14, dado + 24, 768 - dado - 66];
      fill(pen, "#2c170a", x, y, 100, height);
      fill(pen, "#8a5830", x + 3, y + 3, 97, height - 3);
      fill(pen, "#4e2c16", x + 3, y + 3, 94, height - 6);
      fill(
        pen,
        stops(pen.createLinearGradient(0, y, 0, y + height), "#74451f", "#5a3317"),
        x + 11,
        y + 11,
        78,
        height - 22,
      );
    }
    grain(pen, dice(3), 0, dado, 512, 768 - dado);
    const dusk = ["#0a0603c0", "#0a060350", "#0a060310", "#0a060300", "#0a060310", "#0a060370"];
    fill(pen, stops(pen.createLinearGradient(0, 0, 0, 768), ...dusk), 0, 0, 512, 768);
    pen.globalCompositeOperation = "lighter";
    for (const x of [0, 512]) pool(pen, x, 768 * (1 - sconce), 250, "#e89a3c", 0.5);
  });

export const evening = () =>
  painted(256, 512, (pen) => {
    const roll = dice(9);
    fill(
      pen,
      stops(pen.createLinearGradient(0, 0, 0, 470), "#101c42", "#23366e", "#5b5690", "#e59a6c"),
      0,
      0,
      256,
      512,
    );
    for (let star = 0; star < 40; star++)
      fill(pen, "#ffffffaa", 256 * roll(), 230 * roll(), 1.4, 1.4);
    for (const [color, tallest] of [
      ["#3a3558", 170],
      ["#17162b", 120],
    ] as const) {
      for (let x = -10; x < 256; ) {
        const [width, height] = [24 + 30 * roll(), tallest * (0.5 + 0.5 * roll())];
        fill(pen, color, x, 512 - height, width, height);
        fill(pen, color, x + width * 0.2, 502 - height, 5, 11);
        for (let lit = 0; lit < 5; lit++)
          fill(
            pen,
            "#ffcf7a",
            x + 4 + 8 * Math.floor((roll() * (width - 8)) / 8),
            520 - height + 13 * Math.floor(6 * roll()),
            3,
            5,
          );
        x += width;
      }
    }
  });

export const landscape = () =>
  painted(384, 256, (pen) => {
    fill(
      pen,
      stops(pen.createLinearGradient(0, 0, 0, 170), "#5d7787", "#d9bd85", "#f0b565"),
      0,
      0,
      384,
      256,
    );
    pool(pen, 255, 125, 80, "#fff3c8");
    for (const [n, color] of ["#9a8f78", "#6f7452", "#495631", "#28341d"].entries()) {
      pen.fillStyle = color;
      pen.beginPath();
      for (let x = 0; x <= 384; x += 4)
        pen.lineTo(
          x,
          135 + 28 * n + 15 * Math.sin(x / (55 + 9 * n) + 2.3 * n) + 3 * Math.sin(x / 9 + n),
        );
      pen.lineTo(384, 256);
      pen.lineTo(0, 256);
      pen.fill();
    }
  });

export const embers = () =>
  painted(256, 256, (pen) => {
    const roll = dice(4);
    fill(pen, "#120703", 0, 0, 256, 256);
    pen.globalCompositeOperation = "lighter";
    pool(pen, 128, 230, 190, "#b8400c");
    for (let flame = 0; flame < 30; flame++) {
      const x = 128 + 75 * (roll() - roll());
      const height = (50 + 120 * roll()) * (1 - Math.abs(x - 128) / 110);
      pen.fillStyle = stops(
        pen.createLinearGradient(0, 235, 0, 235 - height),
        "#ffb54a70",
        "#ff701850",
        "#c8280820",
      );
      pen.beginPath();
      pen.moveTo(x - 9, 235);
      pen.quadraticCurveTo(x - 20, 235 - height / 2, x + 16 * (roll() - 0.5), 235 - height);
      pen.quadraticCurveTo(x + 20, 235 - height / 3, x + 9, 235);
      pen.fill();
    }
  });

export const spot = (color: string) => painted(64, 64, (pen) => pool(pen, 32, 32, 32, color));

/** A lit ball, from which a polished thing takes its whole look at the cost of one lookup. */
export const polish = (lit: string, body: string, shade: string, rim: string) =>
  painted(128, 128, (pen) => {
    fill(
      pen,
      stops(pen.createRadialGradient(50, 38, 4, 60, 54, 74), lit, body, body, shade),
      0,
      0,
      128,
      128,
    );
    fill(
      pen,
      stops(pen.createRadialGradient(60, 64, 46, 64, 64, 64), `${rim}00`, `${rim}30`, `${rim}c0`),
      0,
      0,
      128,
      128,
    );
    pool(pen, 46, 36, 20, "#fff8e8", 0.9);
    pool(pen, 96, 50, 14, "#ffdca0", 0.4);
  });
