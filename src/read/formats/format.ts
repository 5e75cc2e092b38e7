import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import type { Fields } from "../values.js";

/** An object or a list, as it was sent, and its members under their folded names. */
export interface Data {
  body: Fields;
  fields: Fields;
}

/**
 * One way of writing a failure as data. It gives nothing for data that is written another way, and reads
 * nested values through `scope.read`.
 */
export type Format = (data: Data, scope: Scope) => Finding | undefined;

/** One way of writing a failure as text. It applies when its pattern matches, and reads the groups. */
export interface TextFormat {
  pattern: RegExp;
  read(groups: string[], scope: Scope): Finding;
}
