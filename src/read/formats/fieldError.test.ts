import { describe, expect, it } from "vitest";
import { read } from "../testing/replies.js";

describe("field errors", () => {
  const why = "must be an airport";
  it.each(
    Object.entries({
      "JSON:API": { errors: [{ detail: why, source: { pointer: "/legs/1/to" } }] },
      "ASP.NET": { title: "Check the form", errors: { "legs[1].to": [why] } },
      "Django REST framework": { legs: [{}, { to: [why] }] },
      FastAPI: { detail: [{ loc: ["body", "legs", 1, "to", "str"], msg: why, input: "echoed" }] },
      Spring: { errors: [{ field: "legs[1].to", defaultMessage: why, rejectedValue: "echoed" }] },
      Symfony: { violations: [{ propertyPath: "legs[1].to", title: why }] },
      Ajv: { errors: [{ instancePath: "/legs/1", params: { missingProperty: "to" }, message: why }] },
      Fastify: { message: `body/legs/1/to ${why}` },
      NestJS: { statusCode: 400, message: [`legs.1.to ${why}`] },
      Google: { error: { details: [{ fieldViolations: [{ field: "legs[1].to", description: why }] }] } },
      Discord: { code: 50035, errors: { legs: { 1: { to: { _errors: [{ message: why }] } } } } },
      GitLab: { message: { "legs.1.to": [why] } },
      PayPal: { details: [{ field: "/legs/1/to", value: "echoed", description: why }] },
      Slack: { ok: false, errors: [`${why} [json-pointer:/legs/1/to]`] },
      GraphQL: {
        errors: [
          { message: `Variable "$legs" got invalid value "echoed" at "legs[1].to"; ${why}`, locations: [] },
        ],
      },
      Salesforce: [{ fields: ["legs.1.to"], message: why }],
      "RFC 9457": { "invalid-params": [{ name: "legs.1.to", reason: why }] },
      HubSpot: { errors: [{ in: "legs.1.to", message: why }] },
      Scaleway: { details: [{ argument_name: "legs.1.to", reason: "format", help_message: why }] },
      JSend: { status: "fail", data: { "legs.1.to": why } },
    }),
  )("reads those of %s", async (_name, body) => {
    const problem = await read(400, body);
    expect(problem?.errors).toMatchObject([{ pointer: "/legs/1/to", detail: expect.stringContaining(why) }]);
    expect(JSON.stringify(problem)).not.toContain("echoed");
  });

  it.each([
    [{ code: "not_unique" }, "Not unique"],
    [{ code: "TooLong" }, "Too long"],
    [{ reason: "OUT_OF_STOCK" }, "Out of stock"],
    [{ code: "E1042" }, undefined],
  ])("gives words to the code in %j", async (issue, detail) => {
    const problem = await read(422, { errors: [{ field: "sku", ...issue }] });
    expect(problem?.errors?.map((error) => [error.pointer, error.detail])).toEqual([["/sku", detail]]);
  });

  it("names a header in words, since it is no part of the input", async () => {
    const problem = await read(422, { detail: [{ loc: ["header", "x-region"], msg: "Missing" }] });
    expect(problem?.detail).toBe("x-region: Missing");
  });

  it("takes a secret value out of the complaint that quotes it", async () => {
    const problem = await read(400, {
      errors: [{ path: ["password"], value: "tulips", message: "tulips is too common" }],
    });
    expect(problem?.errors?.[0]?.detail).toBe("[redacted] is too common");
  });
});
