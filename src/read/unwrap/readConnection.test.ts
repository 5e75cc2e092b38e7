import axios from "axios";
import { describe, expect, it } from "vitest";
import { STOPPED } from "../../problem/kinds.js";
import { findProblem } from "../findProblem.js";
import { caught } from "../testing/replies.js";
import { serve } from "../testing/serve.js";
import { toProblem } from "../toProblem.js";

describe("an answer that could not be read", () => {
  const unknown = { kind: "unexpected", outcome: "unknown" };

  it("is no refusal when its headers are broken", async () => {
    const url = await serve((request) => request.socket.end("HTTP/1.1 201 Created\r\nbad name: 1\r\n\r\n"));
    expect(toProblem(await caught(axios.post(url, {}, { proxy: false })))).toMatchObject(unknown);
  });

  it.each([
    ["ERR_FR_TOO_MANY_REDIRECTS", "Too many"],
    ["INVALID_RESULT", 'Invalid result for tools/call: [{"path":["content"],"message":"Required"}]'],
    [8, "[resource_exhausted] message size 90 is larger than configured readMaxBytes 9"],
  ])("is no refusal as %s", (code, message) => {
    expect(toProblem(Object.assign(new Error(message), { code, details: [] }))).toMatchObject(unknown);
  });
});

describe("an abort", () => {
  const abort = AbortSignal.abort().reason;

  it("is the person's Stop only if their signal says so", () => {
    const timedOut = AbortSignal.abort(new DOMException("Late", "TimeoutError"));
    expect(toProblem(abort, { signal: AbortSignal.abort() }).code).toBe(STOPPED);
    for (const signal of [new AbortController().signal, timedOut]) {
      expect(findProblem(abort, { signal })).toMatchObject({ kind: "timeout", outcome: "unknown" });
    }
  });

  it("is not passed over when tRPC has dropped its reason", () => {
    const failure = Object.assign(new Error("Aborted", { cause: abort }), { name: "TRPCClientError" });
    for (const thrown of [failure, new Error("Could not pay", { cause: failure })]) {
      expect(findProblem(thrown)).toMatchObject({ code: "client_aborted", outcome: "unknown" });
    }
  });
});
