import { useEffect, useRef } from "react";
import { microphone } from "./microphone";

const BARS = 28;
const BAR_MS = 45;

/** The last second of the microphone's level. It lies flat while nothing is being sent. */
export function Waveform({ open }: { open: boolean }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const levels = new Array<number>(BARS).fill(0);
    const draw = () => {
      const element = canvas.current;
      const pen = element?.getContext("2d");
      if (!element || !pen) return;
      levels.shift();
      levels.push(open ? microphone.level : 0);
      const { width, height } = element;
      const pitch = width / BARS;
      pen.clearRect(0, 0, width, height);
      pen.fillStyle = getComputedStyle(element).color;
      pen.beginPath();
      levels.forEach((level, bar) => {
        const tall = Math.max(pitch / 2, level ** 2 * height);
        pen.roundRect(bar * pitch, (height - tall) / 2, pitch / 2, tall, pitch / 4);
      });
      pen.fill();
    };
    draw();
    const timer = open ? setInterval(draw, BAR_MS) : undefined;
    return () => clearInterval(timer);
  }, [open]);
  return <canvas ref={canvas} className="waveform" width={336} height={96} />;
}
