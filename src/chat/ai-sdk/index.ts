export type { CardChoice } from "../../recovery/history/protocol.js";
export type { ChatCard } from "../buildCards.js";
export { canRegenerate, readyToContinue } from "./conditions.js";
export { problemFetch } from "./problemFetch.js";
export { type ChatProblems, type ChatProblemsOptions, useChatProblems } from "./useChatProblems.js";
