/** The build puts `connect.ts` here, as text. */
declare const CONNECT_SCRIPT: string;

// `redline init` writes its own port in place of this one.
const PORT = Number(process.env.REDLINE_PORT) || 4774;

/** The code that connects a page of the app in `folder`. A server may run it too. */
export function pageScript(folder: string): string {
  const config = { bootstrapUrl: `http://127.0.0.1:${PORT}`, projectFingerprint: { path: folder } };
  return `if (typeof window !== "undefined") {
const REDLINE_CONFIG = ${JSON.stringify(config)};
${CONNECT_SCRIPT}
}`;
}
