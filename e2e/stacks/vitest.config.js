import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { alias } from "../../vite.config.ts";
import { NO_TELEMETRY } from "./quiet.js";

/** The kit's source gets LangChain from this folder, as an installed copy would from its app. */
const sharedPeer = {
  name: "shared-peer",
  enforce: "pre",
  resolveId(source) {
    const importer = resolve(import.meta.dirname, "package.json");
    return source.startsWith("@langchain/") ? this.resolve(source, importer, { skipSelf: true }) : undefined;
  },
};

export default defineConfig({
  root: import.meta.dirname,
  plugins: [sharedPeer],
  resolve: { alias },
  test: {
    include: ["**/*.test.{js,jsx}"],
    testTimeout: 60_000,
    chaiConfig: { truncateThreshold: 0 },
    maxWorkers: "100%",
    env: NO_TELEMETRY,
    silent: "passed-only",
  },
});
