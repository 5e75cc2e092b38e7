import type { Finding } from "../finding.js";
import type { Scope } from "../scope.js";
import type { Fields } from "../values.js";

/** An object or a list, as it was sent, and its members under their folded names. */
export interface Data {
  body: Fields;
  fields: Fields;
}

/** One way of writing a failure as data. It reads nested values through `scope.read`. */
export interface Format<Match = unknown> {
  /** Whether the format applies. Anything truthy says so, and is handed to `read`. */
  match(data: Data, scope: Scope): Match | false | undefined;
  read(match: Match, scope: Scope): Finding;
}

/** One way of writing a failure as text. It applies when its pattern matches, and reads the groups. */
export interface TextFormat {
  pattern: RegExp;
  read(groups: string[], scope: Scope): Finding;
}
