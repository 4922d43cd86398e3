import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  resolve: { tsconfigPaths: true },
  server: { proxy: { "/cardhall.v1.": "http://127.0.0.1:8080" } },
  build: {
    outDir: "../../server/cardhall/server/web",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licences.txt" },
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
