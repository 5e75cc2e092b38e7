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

describe("in the page", () => {
  function start(world) {
    const id = crypto.randomUUID();
    const conversation = new Conversation(world, (messages, plan) =>
      plainChat(messages, plan, { inPage: true, id }),
    );
    // The page brings dropped work back only when a call meets it.
    world.checkCards = () => {};
    return conversation;
  }
  describeSequences(start, { quick: 200, long: 10_000 });
});

describe("in the AI SDK", () => {
  describeSequences((world) => new Conversation(world, sdkChat), { quick: 60, long: 2000 });
});
