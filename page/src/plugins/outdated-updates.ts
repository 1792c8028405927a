// If a file is saved while Vite compiles its hot update, the answer has the old code. With React Refresh, that
// imports the new code, runs after it, and so replaces it. The browser is told to ask again instead.

import type { ServerResponse } from "node:http";
import { basename } from "node:path";
import { unescape } from "node:querystring";
import type { ViteDevServer } from "vite";

const HOT_UPDATE = /[?&]t=\d{13}\b/;

export function retryOutdatedUpdates({ middlewares, watcher }: ViteDevServer): void {
  const openUpdates = new Map<ServerResponse, string>();
  middlewares.use(({ method, url = "" }, response, next) => {
    if (method === "GET" && HOT_UPDATE.test(url)) {
      openUpdates.set(response, url);
      response.on("close", () => openUpdates.delete(response));
    }
    next();
  });

  const retryAll = (file: string): void => {
    for (const [response, url] of openUpdates) {
      if (!unescape(url).includes(`/${basename(file)}?`)) continue;
      openUpdates.delete(response);
      redirectAtEnd(response, url.slice(url.indexOf("?")));
    }
  };
  watcher.on("change", (file) => {
    retryAll(file);
    // Until Vite has dropped its copy, a new request may get the old code too.
    setImmediate(retryAll, file);
  });
}

/** Not at once, because Vite is still going to write to the response. */
function redirectAtEnd(response: ServerResponse, location: string): void {
  const end = response.end;
  response.end = (...answer: unknown[]): ServerResponse => {
    response.end = end;
    if (response.headersSent) return Reflect.apply(end, response, answer);
    return response.writeHead(307, { location, "cache-control": "no-store", "content-length": 0 }).end();
  };
}
