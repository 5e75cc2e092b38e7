import type { Finding } from "../finding.js";
import { extensionsOf } from "../members.js";
import type { Scope } from "../scope.js";
import { matches, textOf } from "../values.js";
import type { Data } from "./format.js";

const TYPE_URI = /^(?:https?:|urn:|tag:|about:|\/)/;

/** Reads the members of RFC 9457, if an envelope is a problem document by its content type or its shape. */
export function readDocument({ body, fields }: Data, { isDocument }: Scope): Finding | undefined {
  const title = textOf(fields.title);
  if (!(isDocument || matches(TYPE_URI, fields.type) || (title && (fields.status || fields.detail)))) return;
  return {
    form: "document",
    type: textOf(fields.type),
    title,
    instance: textOf(fields.instance),
    extensions: extensionsOf(body),
  };
}
