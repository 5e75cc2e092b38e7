import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import tsconfig from "./tsconfig.json" with { type: "json" };

const fromRoot = (path: string): string => resolve(import.meta.dirname, path);

/** The public names and their sources. Stories, examples and tests import these, as users do. */
const publicNames = Object.entries(tsconfig.compilerOptions.paths).map(([name, [source = ""]]) => ({
  name,
  source: fromRoot(source),
}));

export const alias = publicNames.map(({ name, source }) => ({
  find: new RegExp(`^${name.replace("*", "(.+)")}(?=$|\\?)`),
  replacement: source.replace("*", "$1"),
}));

function expand(source: string): string[] {
  const [folder = "", wildcard] = source.split("*");
  if (!wildcard) return [source];
  return readdirSync(folder)
    .filter((file) => !file.includes(".test."))
    .map((file) => folder + file);
}

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["src/**/*.test.{ts,tsx}", "stories/**/*.test.ts", "examples/**/*.test.ts"],
    testTimeout: 60_000,
    maxWorkers: "100%",
  },
  plugins: [
    {
      name: "other-files",
      generateBundle() {
        const schema = readFileSync(fromRoot("src/conversation/schema.json"));
        this.emitFile({ type: "asset", fileName: "schema.json", source: schema });
        // TypeScript 7 rejects a side-effect import that has no declaration.
        for (const name of ["styles", "shadcn"]) {
          this.emitFile({ type: "asset", fileName: `ui/${name}.css.d.ts`, source: "export {};\n" });
        }
      },
    },
  ],
  build: {
    lib: { entry: publicNames.flatMap(({ source }) => expand(source)), formats: ["es"] },
    minify: false,
    cssMinify: true,
    cssCodeSplit: true,
    rolldownOptions: {
      external: /^[^./]/,
      onLog: (level, log, handle) => log.code !== "MODULE_LEVEL_DIRECTIVE" && handle(level, log),
      // One file per module keeps each "use client" directive in place.
      output: { preserveModules: true, preserveModulesRoot: "src", entryFileNames: "[name].js" },
    },
  },
});
