// One file for a linked member's browser to fetch, so that the lifeboat is aboard before it is needed.
export { Desk } from "./Desk";
export { Lifeboat } from "./Lifeboat";
export { Opposite } from "./Opposite";
export { relay } from "./relay";
export { meet } from "./starts";
export { Ways } from "./Ways";
