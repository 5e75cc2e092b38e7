import { defineConfig } from "vitest/config";

export default defineConfig({
  // Installing a missing server can take minutes.
  test: { root: import.meta.dirname, testTimeout: 90_000, hookTimeout: 600_000 },
});
