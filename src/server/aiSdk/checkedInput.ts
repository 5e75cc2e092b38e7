import { asSchema, jsonSchema, type Tool, type ToolSet } from "ai";
import { toProblem } from "../../read/toProblem.js";
import { copyWith } from "../copyWith.js";
import { type OnError, report } from "../report.js";

/** The SDK sends the text of an exception from an input schema, such as a lookup in `refine`, to the model. */
export function withCheckedInput(tools: ToolSet, onError: OnError | undefined): ToolSet {
  function checked(tool: Tool, name: string): Tool {
    const schema = asSchema(tool.inputSchema);
    async function validate(value: unknown) {
      try {
        return (await schema.validate?.(value)) ?? { success: true as const, value };
      } catch (error) {
        const { reference } = report(
          { problem: toProblem(error, { tool: name, strict: true }), error },
          onError,
        );
        return {
          success: false as const,
          error: new Error(`The input could not be checked (${reference}).`),
        };
      }
    }
    return copyWith(tool, { inputSchema: jsonSchema(() => schema.jsonSchema, { validate }) });
  }
  return Object.fromEntries(
    Object.entries(tools).map(([name, tool]) => [name, checked(tool as Tool, name)]),
  ) as ToolSet;
}
