export type { CardChoice } from "../../conversation/protocol.js";
export {
  type ProblemDataParts,
  type ProblemMetadata,
  problemDataSchemas,
  problemMetadataSchema,
} from "../../conversation/schemas.js";
export type { ChatCard } from "../buildCard.js";
export { canRegenerate, readyToContinue } from "./conditions.js";
export { problemFetch } from "./problemFetch.js";
export { type ChatProblems, type ChatProblemsOptions, useChatProblems } from "./useChatProblems.js";
