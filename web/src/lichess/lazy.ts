import { lazy } from "react";

// Nobody else pays for lichess's code.
export const lichess = () => import("./parts");

export const Desk = lazy(async () => ({ default: (await lichess()).Desk }));
export const Lifeboat = lazy(async () => ({ default: (await lichess()).Lifeboat }));
export const Opposite = lazy(async () => ({ default: (await lichess()).Opposite }));
export const Ways = lazy(async () => ({ default: (await lichess()).Ways }));
