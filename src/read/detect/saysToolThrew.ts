import { says } from "../typography.js";

// Apart from the other signs, so that a page with the small reader need not ship them.

/** The OpenAI Agents SDK gives this as the result of a tool that threw. */
export const saysToolThrew = (result: unknown): boolean =>
  says(/^An error occurred while (?:running the tool|parsing tool arguments)\. Please try again/, result);
