// WebKit lets no https page call http, even on this machine. So an https dev server passes those calls on.

import { type IncomingMessage, request as send, type ServerResponse } from "node:http";
import type { TLSSocket } from "node:tls";
import { PROXY_PATH } from "../proxy-path";
import { PORT } from "./settings";

const HEADERS = [
  "authorization",
  "content-length",
  "content-type",
  "origin",
  "user-agent",
  "x-idempotency-key",
];

/** Returns whether the request was one for Redline. */
export function forward(request: IncomingMessage, response: ServerResponse): boolean {
  const { url = "", method, headers } = request;
  if (!url.startsWith(`${PROXY_PATH}/v1/`)) return false;
  const socket = request.socket as TLSSocket;
  const isRelayed = headers.forwarded ?? headers["x-forwarded-for"];
  if (!socket.encrypted || isRelayed || !/^(::1$|(::ffff:)?127\.)/.test(socket.remoteAddress ?? "")) {
    response.writeHead(403).end("Only a browser on this machine reaches Redline here, over https.");
    return true;
  }
  const passed = {
    ...Object.fromEntries(Object.entries(headers).filter(([name]) => HEADERS.includes(name))),
    host: String(headers[":authority"] ?? headers.host),
    // Redline then checks which user the browser runs as, as it does for a direct call.
    "x-redline-proxy": [socket.remoteAddress, socket.remotePort, socket.localAddress, socket.localPort].join(
      " ",
    ),
  };
  const path = url.slice(PROXY_PATH.length);
  const onward = send(
    { host: "127.0.0.1", port: PORT, agent: false, method, path, headers: passed },
    (answer) => {
      const type = answer.headers["content-type"] ?? "text/plain";
      response.writeHead(answer.statusCode ?? 502, { "content-type": type, "cache-control": "no-store" });
      answer.on("error", () => response.destroy()).pipe(response);
    },
  );
  onward.on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
  response.on("close", () => onward.destroy());
  request.pipe(onward);
  return true;
}
