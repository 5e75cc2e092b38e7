import { describe, expect, it } from "vitest";
import { nextActions } from "../../problem/nextActions.js";
import { readProblem } from "../readProblem.js";
import { createdBy, inSeconds, read } from "../testing/replies.js";
import { toProblem } from "../toProblem.js";

const DOCUMENT = { "content-type": "application/problem+json" };

describe("RFC 9457", () => {
  it("keeps its members and sanitised extensions", async () => {
    const body = {
      type: "https://shop.test/out-of-stock",
      title: "Out of stock",
      detail: "Two are left.",
      instance: "/carts/7",
      left: 2,
      input: { qty: 5 },
      audit: { apiKey: "k", by: "stock" },
    };
    expect(await read(409, body, DOCUMENT)).toEqual({
      type: body.type,
      title: body.title,
      detail: body.detail,
      instance: body.instance,
      status: 409,
      kind: "conflict",
      recovery: "prerequisite",
      duration: "permanent",
      outcome: "not_started",
      extensions: { left: 2, audit: { by: "stock" } },
    });
  });

  it("ignores members of the wrong type", () => {
    expect(
      toProblem({
        type: "urn:x:y",
        title: { fr: "Non" },
        status: "404",
        detail: 9,
        instance: [],
        steps: [null, 3],
      }),
    ).toEqual({
      type: "urn:x:y",
      kind: "unexpected",
      recovery: "human_decision",
      duration: "unknown",
      outcome: "unknown",
    });
  });

  it("resolves relative URIs against the response", async () => {
    const response = new Response('{"type":"closed","instance":"/log/4?token=abc&page=2"}', {
      status: 403,
      headers: DOCUMENT,
    });
    Object.defineProperty(response, "url", { value: "https://shop.test/v2/orders" });
    expect(await readProblem(response)).toMatchObject({
      type: "https://shop.test/v2/closed",
      instance: "https://shop.test/log/4?page=2",
    });
  });

  it("reads the XML form", async () => {
    const xml =
      '<problem xmlns="urn:ietf:rfc:7807"><title>Q&amp;A is shut</title><status>403</status><open><i>Mon</i></open></problem>';
    expect(await read(403, xml)).toMatchObject({ title: "Q&A is shut", extensions: { open: ["Mon"] } });
  });

  it("takes the kit's own members, but never the word that repeating is harmless", async () => {
    const steps = [
      { label: "Reserve", status: "completed", id: "res_1" },
      { label: "Pay", status: "failed" },
    ];
    const problem = await read(502, {
      title: "Half way",
      status: 502,
      steps,
      retryAt: inSeconds(9),
      idempotent: true,
    });
    expect(problem).toMatchObject({ outcome: "partial", steps, retryAt: inSeconds(9) });
    expect(problem).not.toHaveProperty("idempotent");
  });

  it("keeps the IDs that a failure lists as done, and offers no retry", () => {
    const problem = toProblem({ status: 500, completed: [{ id: "shp_2" }] });
    expect(createdBy(problem)).toEqual(["shp_2"]);
    expect(nextActions(problem)).not.toContainEqual({ kind: "retry" });
    expect(toProblem({ status: 415, accepted: ["png"] })).not.toHaveProperty("steps");
  });

  it("knows a step that was never reached", () => {
    expect(toProblem({ status: 409, steps: [{ status: "skipped" }] }).steps).toEqual([
      { status: "not_started" },
    ]);
  });

  it.each([
    ["login", "sign_in"],
    ["edit-form", "edit_input"],
    ["choose-plan", "choose"],
    ["retry", "retry"],
    ["resume", "resume"],
  ])("knows the action %s as %s", (id, kind) => {
    expect(toProblem({ type: "urn:shop:odd", actions: [{ id }] }).actions).toEqual([{ kind }]);
  });

  it("honours actions that the source names, with safe links only", () => {
    const actions = [
      { id: "open-settings" },
      { rel: "support", href: "javascript:alert(1)" },
      { id: "dance" },
    ];
    expect(toProblem({ type: "urn:shop:odd", actions }).actions).toEqual([
      { kind: "fix_account" },
      { kind: "escalate" },
    ]);
    expect(toProblem({ status: 402, billing_url: "https://shop.test/pay" }).actions).toEqual([
      { kind: "fix_account", href: "https://shop.test/pay" },
    ]);
  });
});
