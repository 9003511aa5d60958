import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Socket } from "./socket";

let server: "up" | "down" | "changing over";
let handshakes: number[];
let links: string[];
let line: Line;
let socket: Socket<{ type: "hello" }, { type: "snapshot" }>;

class Line extends EventTarget {
  static OPEN = 1;
  readyState = 0;

  constructor() {
    super();
    line = this;
    handshakes.push(performance.now());
    setTimeout(() => this.answer());
  }

  send() {}

  close(code = 1000) {
    this.readyState = 3;
    this.dispatchEvent(Object.assign(new Event("close"), { code, reason: "Gone." }));
  }

  private answer() {
    if (server === "down") return this.close(1006);
    this.readyState = Line.OPEN;
    this.dispatchEvent(new Event("open"));
    if (server === "changing over") return this.close(1013);
    this.dispatchEvent(new MessageEvent("message", { data: '{"type": "snapshot"}' }));
  }
}

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  vi.stubGlobal("WebSocket", Line);
  vi.stubGlobal("window", globalThis);
  vi.stubGlobal("document", new EventTarget());
  vi.stubGlobal("addEventListener", () => {});
  vi.stubGlobal("location", { origin: "http://club" });
  vi.stubGlobal("fetch", async () => ({ status: server === "down" ? 502 : 200 }));
  [server, handshakes, links] = ["up", [], []];
  socket = new Socket(
    "/ws",
    () => {},
    ({ state }) => state !== links.at(-1) && links.push(state),
  );
  await vi.advanceTimersByTimeAsync(6000);
  handshakes = [performance.now()];
});

afterEach(() => socket.close());

it.each([1012, 1013])(
  "tries again at once after %i, and then at least every second",
  async (code) => {
    server = "changing over";
    line.close(code);
    await vi.advanceTimersByTimeAsync(10_000);
    const [first, ...later] = handshakes.slice(1).map((at, n) => at - (handshakes[n] as number));
    expect(first).toBeLessThan(300);
    expect(Math.max(...later)).toBeLessThan(1010);
    expect([links, socket.send({ type: "hello" })]).toEqual([["open", "lost"], false]);
    server = "up";
    await vi.advanceTimersByTimeAsync(1010);
    expect([links, socket.send({ type: "hello" })]).toEqual([["open", "lost", "open"], true]);
  },
);

it("wastes only one handshake on a club that is down, and is back as soon as it is", async () => {
  server = "down";
  line.close(1006);
  await vi.advanceTimersByTimeAsync(10_000);
  expect(handshakes).toHaveLength(2);
  server = "up";
  await vi.advanceTimersByTimeAsync(310);
  expect(links).toEqual(["open", "lost", "open"]);
});

it("does not try again for what is not there", async () => {
  line.close(4404);
  await vi.advanceTimersByTimeAsync(10_000);
  expect([links, handshakes.length]).toEqual([["open", "refused"], 1]);
});
