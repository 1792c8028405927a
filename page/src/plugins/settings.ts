// `redline init` writes its own values in place of these.

export const PORT = Number(process.env.REDLINE_PORT) || 4774;
export const FRAMEWORK: string = "Vite";
