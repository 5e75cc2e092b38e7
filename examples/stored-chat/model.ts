import type { LanguageModel } from "ai";
import { scriptedModel } from "../chat/server/scriptedModel.js";

/** A real app would name its provider's model here. */
export const model: LanguageModel = scriptedModel();
