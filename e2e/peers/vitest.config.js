import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { alias } from "../../vite.config.ts";
import peers from "./package.json" with { type: "json" };

const root = resolve(import.meta.dirname, "../..");

/** Runs the kit's own tests with each peer taken from this folder, under another name where one is given. */
function project(name, include, renamed = {}) {
  const plugin = {
    name: "lowest-peers",
    enforce: "pre",
    resolveId(source) {
      const peer = Object.keys(peers.dependencies).find(
        (each) => source === each || source.startsWith(`${each}/`),
      );
      const importer = resolve(import.meta.dirname, "package.json");
      return peer && this.resolve(source.replace(peer, renamed[peer] ?? peer), importer, { skipSelf: true });
    },
  };
  return {
    root,
    plugins: [plugin],
    resolve: { alias },
    test: { name, include, testTimeout: 60_000, env: { PEERS: name } },
  };
}

const CHATS = [
  "src/server/aiSdk/*.test.*",
  "src/server/guard/*.test.*",
  "src/chat/ai-sdk/*.test.*",
  "e2e/peers/versions.test.js",
];
const PAGES = [
  "src/query/{hooks,mutations}.test.*",
  "src/chat/assistant-ui/*.test.*",
  "src/ui/ProblemCard.test.tsx",
];

const TOO_OLD = { "@tanstack/react-query": "react-query-old", "@assistant-ui/react": "assistant-ui-old" };

export default defineConfig({
  test: {
    maxWorkers: "100%",
    projects: [
      project("lowest", [...CHATS, ...PAGES, "e2e/peers/package.test.js"]),
      project("AI SDK 7", CHATS, { ai: "ai-7", "@ai-sdk/react": "ai-sdk-react-7" }),
      ...["ai-5", "ai-6-old"].map((ai) => project(ai, ["e2e/peers/tooOld.test.js"], { ...TOO_OLD, ai })),
    ],
  },
});
