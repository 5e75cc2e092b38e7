export type { ChatCard } from "../buildCard.js";
export type { CardOptions } from "../createCards.js";
export type { ThreadProblems } from "../useThread.js";
export { useStreamProblems } from "./useStreamProblems.js";
