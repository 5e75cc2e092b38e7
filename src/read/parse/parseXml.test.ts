import fc from "fast-check";
import { expect, it } from "vitest";
import { read } from "../testing/replies.js";
import { parseXml } from "./parseXml.js";

const text = fc.string({ unit: fc.constantFrom(..."ab<>&\"'"), minLength: 1 });
const { tree } = fc.letrec((tie) => ({
  tree: fc.dictionary(fc.constantFrom("code", "item", "why-not"), tie("child"), {
    minKeys: 1,
    noNullPrototype: true,
  }),
  child: fc.oneof({ maxDepth: 3 }, text, fc.array(text, { minLength: 2 }), tie("tree")),
}));
const ENTITIES = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;", "'": "&apos;" };

function toXml(name, value): string {
  if (Array.isArray(value)) return value.map((item) => toXml(name, item)).join("\n");
  const content =
    typeof value === "string"
      ? value.replace(/[<>&"']/g, (mark) => ENTITIES[mark])
      : Object.entries(value)
          .map(([key, member]) => toXml(key, member))
          .join("");
  return `<x:${name} type="any">${content}</x:${name}>`;
}

it("reads back any tree, and nothing of one that is cut", () => {
  const property = fc.property(tree, fc.nat(), (value, place) => {
    const xml = `<?xml version="1.0"?>${toXml("reply", value)}`;
    expect(parseXml(xml, true)).toEqual(value);
    expect(parseXml(xml.slice(0, place % xml.length), true)).toBeUndefined();
  });
  fc.assert(property, { seed: 9457, numRuns: 300 });
});

it("gives nothing past the limit of depth", () => {
  expect(parseXml(`${"<error>".repeat(100_000)}${"</error>".repeat(100_000)}`, true)).toBeUndefined();
});

const detail = "No such shelf.";
const member = (name: string, value: string) =>
  `<member><name>${name}</name><value>${value}</value></member>`;

it.each([
  `<Reply-Response Status="ERROR"><Errors><Error Number="7">${detail}</Error></Errors></Reply-Response>`,
  `<response><error code='7' message="${detail}"/></response>`,
  `<s:Envelope><s:Body><s:Fault><faultstring>${detail}</faultstring></s:Fault></s:Body></s:Envelope>`,
  `<methodResponse><fault><value><struct>${member("faultString", `<string>${detail}</string>`)}</struct></value></fault></methodResponse>`,
])("finds the failure in the 200 %s", async (xml) => {
  expect((await read(200, xml))?.detail).toBe(detail);
});

it("gives XML-RPC's fault the shape of any other", () => {
  const fault = `<fault><value><struct>${member("faultCode", "<int>4</int>")}</struct></value></fault>`;
  expect(parseXml(`<methodResponse>${fault}</methodResponse>`, false)).toEqual({ fault: { faultCode: "4" } });
});

it.each([
  `<testsuite><error>${detail}</error></testsuite>`,
  '<ApiResponse Status="OK"><Errors/></ApiResponse>',
])("finds none in the 200 %s", async (xml) => {
  expect(await read(200, xml)).toBeUndefined();
});

it("shows nothing of a fragment of a page", async () => {
  expect(await read(404, "<h1>Lost on edge 7</h1>")).not.toHaveProperty("detail");
});
