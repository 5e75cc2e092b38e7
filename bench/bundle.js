import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";

const ENTRY = resolve(import.meta.dirname, "entry.js");

/** The built package, reached by its public names. */
export const kitAlias = ["", "/core", "/query", "/ai-sdk", "/styles.css"].map((path) => ({
  find: new RegExp(`^problem-ui${path}$`),
  replacement: resolve(
    import.meta.dirname,
    "..",
    "dist",
    {
      "": "ui/index.js",
      "/core": "core.js",
      "/query": "query/index.js",
      "/ai-sdk": "chat/ai-sdk/index.js",
      "/styles.css": "ui/styles.css",
    }[path],
  ),
}));

/** Bytes of script and style that the source adds to an app: minified and gzipped, with React external. */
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
      rolldownOptions: { input: ENTRY, external: /^react(-dom)?($|\/)/, preserveEntrySignatures: "strict" },
    },
  });
  return output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source, { level: 9 }).length, 0);
}

export const kitSource = (name) => `import "problem-ui/styles.css"; export { ${name} } from "problem-ui";`;
