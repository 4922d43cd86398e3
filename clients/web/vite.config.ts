import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { compiled } from "./tools/catalogues.js";

const ENGLISH = fileURLToPath(new URL("src/admin/english.ts", import.meta.url));

// The console is built second, and by itself, so that the players' page loads none of it.
export default defineConfig(({ mode }) => {
  const isConsole = mode === "console";
  const name = isConsole ? "admin" : "app";
  return {
    base: "./",
    plugins: [
      {
        name: "gettext",
        load: (path) => (path.endsWith(".po") ? `export default ${JSON.stringify(compiled(path))}` : null),
      },
    ],
    resolve: { alias: isConsole ? [{ find: /^.*\/words\/language$/, replacement: ENGLISH }] : [] },
    server: { proxy: { "^/(cardhall\\.v1\\.|socket)": { target: "http://127.0.0.1:8080", ws: true } } },
    build: {
      outDir: "../../server/cardhall/server/web",
      emptyOutDir: !isConsole,
      modulePreload: false,
      license: { fileName: isConsole ? "admin-licences.txt" : "licences.txt" },
      rolldownOptions: {
        input: isConsole ? "admin.html" : "index.html",
        output: {
          entryFileNames: `${name}.js`,
          chunkFileNames: "[name].js",
          assetFileNames: `${name}[extname]`,
        },
      },
    },
  };
});
