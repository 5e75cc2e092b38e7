import type { Tool } from "ai";

/** Spreading a tool would lose its hidden members, and code mode lives in one of them. */
export function changeTool(tool: Tool, changes: object): Tool {
  const members = { ...Object.getOwnPropertyDescriptors(tool), ...Object.getOwnPropertyDescriptors(changes) };
  return Object.create(Object.getPrototypeOf(tool), members);
}
