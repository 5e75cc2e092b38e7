import { dig, type Fields, matches } from "../values.js";

const OPENS_A_QUERY = /^(?:\s|#[^\n]*\n)*(?:\{|query\b|fragment\b)/;

/** A document may hold several operations, so the word anywhere in it leaves the matter open. */
const onlyQueries = (document: unknown): boolean =>
  matches(OPENS_A_QUERY, document) && !matches(/\bmutation\b/, document);

/** Whether a client's error or result shows that it sent a GraphQL query, and no mutation. */
export function isGraphqlQuery(source: Fields): boolean {
  // urql.
  if (dig(source, "operation.kind") === "query") return !!dig(source, "operation.query.definitions");
  // graphql-request, which has a list for a batch, and Octokit.
  const sent = dig(source, "request.query");
  return !!sent && !!source.response && [sent].flat().every(onlyQueries);
}
