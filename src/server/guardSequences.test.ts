import { describe, vi } from "vitest";
import { Conversation } from "../testing/sequences/Conversation.js";
import { plainChat, sdkChat } from "../testing/sequences/carriers.js";
import { describeSequences } from "../testing/sequences/describeSequences.js";

vi.mock("../recovery/admit.js", async (original) =>
  (await import("../testing/sequences/brokenAdmit.js")).breakableAdmit(original),
);

describe("with no framework", () => {
  describeSequences((world) => new Conversation(world, plainChat), {
    quick: 600,
    long: 49_000,
    sabotages: [
      ["ask", "correct"],
      ["hold", "run"],
      ["replay", "run"],
      ["refuse", "run"],
    ],
  });
});

describe("in the AI SDK", () => {
  describeSequences((world) => new Conversation(world, sdkChat), { quick: 60, long: 2000 });
});
