let context: AudioContext | undefined;

/** Everything that Parlor plays goes through one context, which any tap or key wakes. */
export function output(): AudioContext {
  context ??= new AudioContext();
  return context;
}

for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => void context?.resume(), { capture: true });
}
