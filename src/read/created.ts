import { asText, type Fields, foldMembers, isRecord } from "./values.js";

/** What a successful write says that it made. Nothing here is redacted. */
export interface Created {
  id?: string;
  href?: string;
  /** It has an ID, which did not reach us whole. */
  idLost?: true;
}

/** `customerId` or `customer_id`, but not a name for the request. */
const QUALIFIED_ID = /^(?!request|trace|correlation|reference|custom_?id).*(?:[a-z]I[dD]|_id)$/;
const MAX_WRAPPERS = 3;

const isScalar = (value: unknown): boolean => ["string", "number", "bigint"].includes(typeof value);

const only = <T>(items: T[]): T | undefined => (items.length === 1 ? items[0] : undefined);

function exactly(id: unknown): Created {
  // By the time that a long number is a JavaScript number, it has been rounded.
  if (typeof id === "number" && Math.abs(id) > Number.MAX_SAFE_INTEGER) return { idLost: true };
  return id === "" ? {} : { id: String(id) };
}

/**
 * Finds the ID of what was created, through wrappers such as `{ data: { order } }`. A reply that names
 * several records and none as its own has no ID. `earlier` are IDs that it may only be quoting.
 */
export function findCreated(value: unknown, earlier?: ReadonlySet<string>, depth = 0): Created {
  if (isScalar(value)) return depth === 0 ? exactly(value) : {};
  if (depth > MAX_WRAPPERS) return {};
  if (Array.isArray(value)) return findCreated(only(value), earlier, depth + 1);
  if (!isRecord(value)) return {};

  const fields = foldMembers(value);
  const own = [value.id, fields.id, fields.sid, fields.uuid].find(isScalar);
  if (own !== undefined) return { ...exactly(own), href: asText(fields.href) };

  // HTTP clients and MCP keep the body one level down.
  const body = fields.data ?? fields.structuredcontent ?? (fields.headers && fields.body);
  if (body) return findCreated(body, earlier, depth + 1);

  const isNew = (member: unknown) => !earlier?.has(String(isRecord(member) ? member.id : member));
  const members = Object.entries(value as Fields).filter(([, member]) => isNew(member));
  const qualified = members.filter(([name, member]) => isScalar(member) && QUALIFIED_ID.test(name));
  if (qualified.length > 1) return {};
  if (qualified[0]) return exactly(qualified[0][1]);
  const records = members.map(([, member]) => member).filter(isRecord);
  return findCreated(only(records), earlier, depth + 1);
}
