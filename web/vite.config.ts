import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { compression } from "vite-plugin-compression2";

export default defineConfig({
  plugins: [
    react(),
    compression({
      algorithms: ["brotliCompress"],
      include: /\.(js|css)$/,
      skipIfLargerOrEqual: false,
    }),
  ],
  // Nothing is inlined, because the content security policy takes fonts and scripts only from files.
  build: {
    outDir: "../src/parlor/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 800,
  },
  worker: { format: "es" },
});
