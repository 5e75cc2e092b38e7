import { expectTypeOf } from "vitest";
import type { CallerMember } from "../problem/owners.js";
import type { FieldError, Problem, Step } from "../problem/problem.js";
import type { CardChoice } from "./protocol.js";
import type schema from "./schema.json";

type Members<Name extends "Problem" | "Step" | "FieldError" | "CardChoice"> =
  keyof (typeof schema)["$defs"][Name]["properties"];

expectTypeOf<Members<"Problem">>().toEqualTypeOf<Exclude<keyof Problem, CallerMember>>();
expectTypeOf<Members<"Step">>().toEqualTypeOf<keyof Step>();
expectTypeOf<Members<"FieldError">>().toEqualTypeOf<keyof FieldError>();
expectTypeOf<Members<"CardChoice">>().toEqualTypeOf<keyof CardChoice>();
