import { defineConfig } from "vite";

export default defineConfig({
  build: {
    // The WebKit of macOS 13.3.
    target: "safari16.4",
    // The page is read from the binary, so one large script costs no download.
    chunkSizeWarningLimit: 1000,
    modulePreload: false,
    // Libraries mark files "use client", which means nothing without a server.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
