import { expect, it } from "vitest";
import { toProblem } from "../../toProblem.js";

const detail = "It's shut.";

it.each([
  `Upstream said: {"status":423,"detail":"${detail}"} (try 1)`,
  `data: {"status":423,"detail":"${detail}"}`,
  `{'status': 423, 'detail': "${detail}", 'param': None}`,
  `Call failed - b'{"status":423,"detail":"It\\'s shut."}'`,
  `{ status: 423, detail: "${detail}" }`,
  JSON.stringify(JSON.stringify({ status: 423, detail })),
  `HTTPException(status_code=423, detail="${detail}")`,
  `ToolException(RuntimeError("HTTP 423: ${detail}"))`,
  `Call failed: <Error><Status>423</Status><Message>${detail}</Message></Error>`,
  `Call failed: {'status': 423, 'detail': "${detail}", 'trace_id': 'cut sho`,
])("reads the data in %s", (text) => {
  expect(toProblem(text)).toMatchObject({ kind: "busy", detail });
});

it("keeps the sentence when the data after it has none", () => {
  expect(toProblem('Wait a little. [{"reason":"RATE_LIMIT_EXCEEDED"}]')).toMatchObject({
    kind: "rate_limited",
    detail: "Wait a little.",
  });
});

it.each(['Cannot post {"status":404,"message":"private words"}', "Cannot post Note(text='private words')"])(
  "neither reads nor shows the value that %s quotes",
  (text) => {
    expect(toProblem(text)).toMatchObject({ kind: "unexpected", detail: "Cannot post …" });
  },
);

it("is unsure of a batch that was cut short", () => {
  expect(toProblem("[{'ok': True, 'id': 'a'}, {'ok': False, 'error': 'invalid'}, {'ok': Tr").outcome).toBe(
    "unknown",
  );
});
