import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";

const root = resolve(import.meta.dirname, "../..");

/** Type-checks each `{ name, code }` as a user's file, against the built package. */
export function compile(folderName, files) {
  // Inside the package, so that its own name resolves through its exports.
  const folder = join(root, "test-results", folderName);
  mkdirSync(folder, { recursive: true });
  for (const { name, code } of files) writeFileSync(join(folder, name), code);
  const config = {
    extends: "../../tsconfig.json",
    compilerOptions: { paths: {} },
    include: ["."],
    exclude: [],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  execFileSync("npx", ["tsc", "-p", folder], {
    cwd: root,
    stdio: "inherit",
    shell: process.platform === "win32",
  });
}
