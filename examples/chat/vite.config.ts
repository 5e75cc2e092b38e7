import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { alias } from "../../vite.config.ts";

export default defineConfig({
  // In your own app the kit's names resolve to node_modules. Here they resolve to its source.
  resolve: { alias },
  server: { host: "127.0.0.1" },
  plugins: [
    react(),
    {
      name: "example-server",
      async configureServer(vite) {
        const { listener } = await vite.ssrLoadModule("/server/listener.ts");
        vite.middlewares.use("/api", listener);
      },
    },
  ],
});
