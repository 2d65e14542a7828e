import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  plugins: [react()],
  build: {
    outDir: "../backend/genewire_backend/static",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1500,
    license: { fileName: "third-party-licenses.md" },
  },
});
