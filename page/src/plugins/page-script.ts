import { PORT } from "./settings";

/** The build puts `connect.ts` here, as text. */
declare const CONNECT_SCRIPT: string;

/**
 * The code that connects a page of the app in `folder`. A server or a worker may run it too.
 * With `overlay`, the specifier by which the code imports that, it also mounts the overlay.
 */
export function pageScript(folder: string, overlay?: string): string {
  const config = { bootstrapUrl: `http://127.0.0.1:${PORT}`, projectFingerprint: { path: folder } };
  const imports = ["react", "react-dom/client", overlay].map((name) => `import(${JSON.stringify(name)})`);
  return `if (typeof window !== "undefined") {
const REDLINE_CONFIG = ${JSON.stringify(config)};
const REDLINE_OVERLAY = ${overlay ? `() => Promise.all([${imports.join(", ")}])` : "undefined"};
${CONNECT_SCRIPT}
}`;
}
