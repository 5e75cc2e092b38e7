import react from "@vitejs/plugin-react";
import type { UserConfig } from "vite";
import { alias } from "../vite.config.ts";

/** Serves an example's page, with the `listener` that this module exports under `/api`. */
export const exampleConfig = (serverModule: string, name: string): UserConfig => ({
  // In your own app the kit's names resolve to node_modules. Here they resolve to its source.
  resolve: { alias },
  server: { host: "127.0.0.1" },
  cacheDir: `../../node_modules/.vite/${name}`,
  plugins: [
    react(),
    {
      name: "example-server",
      async configureServer(vite) {
        const { listener } = await vite.ssrLoadModule(serverModule);
        vite.middlewares.use("/api", listener);
      },
    },
  ],
});
