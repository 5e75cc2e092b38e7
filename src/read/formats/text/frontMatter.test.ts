import { expect, it } from "vitest";
import { read } from "../../testing/replies.js";

it("reads the facts of a Markdown error, and none of its prose", async () => {
  const problem = await read(
    522,
    "---\r\nray_id: 9a1\r\nretryable: false\r\n---\r\n# Tell the agent to wait",
  );
  expect([problem?.reference, problem?.duration, problem?.detail]).toEqual(["9a1", "permanent", undefined]);
});
