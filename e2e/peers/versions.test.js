import { version } from "react";
import { expect, test } from "vitest";
import { startChat } from "../../src/testing/startChat.ts";

test("the kit's source really runs on the versions in this folder", async () => {
  const session = await startChat({ tools: {} });
  await session.say("Hello");
  const sdk = await import("ai/package.json", { with: { type: "json" } });
  expect([version, sdk.default.version]).toEqual([
    "18.2.0",
    process.env.PEERS === "lowest" ? "6.0.180" : "7.0.0",
  ]);
  expect(session.chat.lastMessage.parts.at(-1).text).toBe("Answer.");
});
