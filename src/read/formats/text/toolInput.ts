import type { FieldError } from "../../../problem/problem.js";
import { MAX_ITEMS, MAX_TEXT } from "../../limits.js";
import { parseJson } from "../../parse/parseBody.js";
import { toPointer } from "../../parse/toPointer.js";
import type { TextFormat } from "../format.js";

/** The AI SDK quotes the model's whole input before the issues, so only the issues are read. */
export const aiSdkToolInput: TextFormat = {
  pattern: /^Invalid input for tool [^:]{1,99}: (.*)/s,
  read([rest = ""], scope) {
    const issues = rest.slice(rest.lastIndexOf("\nError message: ") + 1);
    const { errors } = scope.read(parseJson(issues.replace(/^Error message: (?:\S*Error: )?/, "")));
    return {
      kind: errors || rest.includes("Type validation failed") ? "invalid_input" : "malformed_call",
      errors,
    };
  },
};

/** "Required at items[0]", or "items[0]: Required". */
function readIssueLine(line: string): FieldError {
  const pathLast = /^(.*) at ([\w.[\]-]+)$/.exec(line);
  if (pathLast) return { pointer: toPointer(pathLast[2]), detail: pathLast[1] };
  const [, path, detail = line] = /^([\w.[\]-]+): (.*)/.exec(line) ?? [];
  return { pointer: toPointer(path), detail };
}

/** The MCP SDKs give the issues as JSON, or one to a line. */
export const mcpArguments: TextFormat = {
  pattern: /^(?:Input validation error: )?Invalid arguments for tool [^:]{1,99}: (.*)/s,
  read: ([issues = ""], scope) => ({
    kind: "invalid_input",
    errors:
      scope.read(parseJson(issues)).errors ??
      issues
        .split(/\n|, (?=[\w.[\]-]+: )/, MAX_ITEMS + 1)
        .map((line) => readIssueLine(line.slice(0, MAX_TEXT))),
  }),
};
