import { defineConfig } from "vitest/config";
import { alias } from "../../vite.config.ts";

export default defineConfig({
  resolve: { alias },
  test: {
    testTimeout: 30_000,
    // Each client is also given its endpoint and a fake key, so none has a reason to look for either.
    env: {
      AWS_EC2_METADATA_DISABLED: "true",
      AWS_CONFIG_FILE: "/dev/null",
      AWS_SHARED_CREDENTIALS_FILE: "/dev/null",
      METADATA_SERVER_DETECTION: "none",
      NO_PROXY: "127.0.0.1",
      no_proxy: "127.0.0.1",
    },
  },
});
