import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  server: { proxy: { "^/(cardhall\\.v1\\.|socket)": { target: "http://127.0.0.1:8080", ws: true } } },
  build: {
    outDir: "../../server/cardhall/server/web",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licences.txt" },
    rolldownOptions: { output: { entryFileNames: "app.js", assetFileNames: "app[extname]" } },
  },
});
