import { defineConfig } from "vite";
import { alias } from "../vite.config.ts";

export default defineConfig({
  resolve: { alias },
  build: {
    chunkSizeWarningLimit: 2000,
    rolldownOptions: {
      // Storybook has no server, so "use client" means nothing here.
      onLog: (level, log, handle) => log.code !== "MODULE_LEVEL_DIRECTIVE" && handle(level, log),
    },
  },
});
