import * as copilot from "@copilotkit/runtime/v2";
import { stepCountIs, streamText } from "ai";
import { guardAgUi, problemInstructions } from "problem-ui/server";
import { model, tools } from "./app.js";

const effects = { sendInvoice: "write", pay: "write" } as const;

export const agent = new copilot.BuiltInAgent({
  type: "custom",
  factory: ({ input, abortSignal }) =>
    guardAgUi({ chatId: input.threadId, input, tools, effects, abortSignal }, (run) => {
      const pageTools = copilot.convertToolsToVercelAITools(input.tools);
      const { fullStream } = streamText({
        model: run.withChoice(model),
        system: problemInstructions(),
        messages: copilot.convertMessagesToVercelAISDKMessages(run.messages),
        tools: { ...pageTools, ...copilot.convertToolDefinitionsToVercelAITools(run.tools) },
        stopWhen: stepCountIs(20),
        abortSignal,
      });
      return copilot.convertAISDKStream(fullStream, abortSignal);
    }),
});
