type Validate = (value: unknown) => unknown;

/** The forms of schema that the AI SDK accepts, by shape. */
export type AnySchema = { validate?: Validate; "~standard"?: { validate: Validate } } | (() => AnySchema);

const standardIn = (schema: AnySchema) => (schema as Exclude<AnySchema, () => unknown>)["~standard"];

/** The value as the schema gives it. It rejects if the value does not fit. */
export async function parseWith(schema: AnySchema, value: unknown): Promise<unknown> {
  const standard = standardIn(schema);
  if (!standard && typeof schema === "function") return parseWith(schema(), value);
  const { validate } = standard ?? (schema as { validate?: Validate });
  const result = (await validate?.(value)) as
    | { issues?: unknown; success?: boolean; value?: unknown }
    | undefined;
  if (result?.issues || result?.success === false)
    throw new Error("The input does not fit the tool's schema.");
  return result ? result.value : value;
}

/** An output schema that also accepts a failure, in the form that `isFailure` knows. */
export function widenSchema(schema: AnySchema, isFailure: (value: unknown) => unknown): AnySchema {
  const standard = standardIn(schema);
  if (standard) {
    const validate: Validate = (value) => (isFailure(value) ? { value } : standard.validate(value));
    // Under its own vendor's name the SDK would go round this function, straight to the vendor.
    const widened = { ...standard, vendor: "problem-ui", validate };
    return { "~standard": widened };
  }
  if (typeof schema === "function") return () => widenSchema(schema(), isFailure);
  const validate: Validate = (value) =>
    isFailure(value) || !schema.validate ? { success: true, value } : schema.validate(value);
  return Object.create(schema, { validate: { value: validate } });
}
