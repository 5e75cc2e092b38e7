import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const ENTRY = resolve(import.meta.dirname, "entry.js");

const ROOT = resolve(import.meta.dirname, "..");
const { exports: entries } = JSON.parse(readFileSync(resolve(ROOT, "package.json"), "utf8"));

/** The built package, reached by its public names. */
export const kitAlias = Object.entries(entries).map(([path, file]) => ({
  find: new RegExp(`^problem-ui${path.slice(1)}$`),
  replacement: resolve(ROOT, file.default ?? file),
}));

/** What the app has with or without the kit. */
const HOST_PACKAGES = /^(react|react-dom|ai|@tanstack\/react-query)($|\/)/;

/** Bytes of script and style that the source adds to an app: minified and gzipped. */
export async function sizeOf(source) {
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    resolve: { alias: kitAlias },
    plugins: [
      {
        name: "entry",
        resolveId: (id) => (id === ENTRY ? id : null),
        load: (id) => (id === ENTRY ? source : null),
      },
    ],
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: { input: ENTRY, external: HOST_PACKAGES, preserveEntrySignatures: "strict" },
    },
  });
  return output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source, { level: 9 }).length, 0);
}

const styled = (name) => `import "problem-ui/styles.css"; export { ${name} } from "problem-ui";`;
const viewWith = (names, entry) => `${styled("ProblemView")} export { ${names} } from "problem-ui/${entry}";`;

/** What each kind of user imports. */
export const KIT_SOURCES = {
  ProblemView: styled("ProblemView"),
  ProblemCard: styled("ProblemCard"),
  "a chat page": viewWith("problemFetch, useChatProblems", "ai-sdk"),
  "a guarded chat page": viewWith("problemFetch, useChatProblems", "ai-sdk/guarded"),
  "a page with the hooks": viewWith("useProblemMutation, useProblemQuery", "query"),
};
