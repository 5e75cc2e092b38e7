import { expect, it } from "vitest";
import { read } from "../testing/replies.js";

it.each([
  ["from_lookup/not_found/.", "not_found", "From lookup: not found"],
  ["to/no_write_permission/...", "forbidden", "To: no write permission"],
  ["cant_nest_shared_folder/", "conflict", "Cant nest shared folder"],
])("reads the 409 %s", async (summary, kind, detail) => {
  expect(await read(409, { error_summary: summary, error: {} })).toMatchObject({ kind, detail });
});
