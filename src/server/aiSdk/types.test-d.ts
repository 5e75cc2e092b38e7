import { type InferToolInput, type InferToolOutput, tool } from "ai";
import { expectTypeOf } from "vitest";
import { z } from "zod";
import { guardTools, isToolFailure, type ToolFailure } from "../index.js";

const pay = tool({ inputSchema: z.object({ cents: z.number() }), execute: async () => ({ id: "pay_1" }) });
const tools = guardTools(
  { pay },
  {
    chatId: "chat",
    messages: [],
    writer: { write() {} },
    effects: { pay: { effect: "write", plan: ({ cents }) => [cents.toFixed()] } },
  },
);

expectTypeOf<InferToolInput<typeof tools.pay>>().toEqualTypeOf<{ cents: number }>();
expectTypeOf<InferToolOutput<typeof tools.pay>>().toEqualTypeOf<{ id: string } | ToolFailure>();

export const idOf = (output: InferToolOutput<typeof tools.pay>): string | undefined =>
  isToolFailure(output) ? output.problem.reference : output.id;

// @ts-expect-error: there is no such tool
guardTools({ pay }, { chatId: "chat", messages: [], writer: { write() {} }, effects: { refund: "write" } });
