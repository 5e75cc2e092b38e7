import type { LanguageModel } from "ai";
import { SCENARIOS } from "../chat/scenarios.js";
import { scriptedModel } from "../chat/server/scriptedModel.js";

/** Sends the invoice whenever the person's message asks for one, however often that is. */
export const model: LanguageModel = scriptedModel(SCENARIOS.partial, ({ said }) =>
  /^Invoice/.test(said) ? SCENARIOS.partial.calls : [],
);
