import { defineConfig } from "vite";
import { compiled } from "./tools/catalogues.js";

export default defineConfig({
  base: "./",
  plugins: [
    {
      name: "gettext",
      load: (path) => (path.endsWith(".po") ? `export default ${JSON.stringify(compiled(path))}` : null),
    },
  ],
  server: { proxy: { "^/(cardhall\\.v1\\.|socket)": { target: "http://127.0.0.1:8080", ws: true } } },
  build: {
    outDir: "../../server/cardhall/server/web",
    emptyOutDir: true,
    modulePreload: false,
    license: { fileName: "licences.txt" },
    rolldownOptions: {
      output: { entryFileNames: "app.js", chunkFileNames: "[name].js", assetFileNames: "app[extname]" },
    },
  },
});
