import { isToolFailure } from "../isToolFailure.js";

type Validate = (value: unknown) => unknown;

/** The forms of schema that the AI SDK accepts, by shape. */
type AnySchema = { validate?: Validate; "~standard"?: { validate: Validate } } | (() => AnySchema);

/** An output schema that also accepts a `ToolFailure`, so that stored messages still validate. */
export function widenSchema(schema: AnySchema): AnySchema {
  const standard = (schema as Exclude<AnySchema, () => unknown>)["~standard"];
  if (standard) {
    const validate: Validate = (value) => (isToolFailure(value) ? { value } : standard.validate(value));
    // Under its own vendor's name the SDK would go round this function, straight to the vendor.
    const widened = { ...standard, vendor: "problem-ui", validate };
    return { "~standard": widened };
  }
  if (typeof schema === "function") return () => widenSchema(schema());
  const validate: Validate = (value) =>
    isToolFailure(value) || !schema.validate ? { success: true, value } : schema.validate(value);
  return Object.create(schema, { validate: { value: validate } });
}
