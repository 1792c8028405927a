// Stands in for Codex's daemon, with one thread: JSON-RPC over a WebSocket on a Unix socket.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";

const WEBSOCKET_SALT = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";

export class CodexDaemon {
  /** Whether a terminal shows the thread. */
  hasViewer = true;
  /** The text of each turn that a client has started. */
  prompts = [];
  /** How often a client has read the thread. */
  reads = 0;
  #status = "idle";
  #sockets = [];

  static async start(world, threadId) {
    const daemon = Object.assign(new CodexDaemon(), { threadId });
    const server = createServer().on("upgrade", (request, socket) => daemon.#accept(request, socket));
    server.listen(join(world.folder(".codex/app-server-control"), "app-server-control.sock"));
    await once(server, "listening");
    world.onClose(() => {
      server.close();
      for (const socket of daemon.#sockets) socket.destroy();
    });
    return daemon;
  }

  setStatus(type) {
    this.#status = type;
    const params = { threadId: this.threadId, status: { type } };
    for (const socket of this.#sockets) send(socket, { method: "thread/status/changed", params });
  }

  #accept(request, socket) {
    const key = request.headers["sec-websocket-key"] + WEBSOCKET_SALT;
    const accept = createHash("sha1").update(key).digest("base64");
    socket.on("error", () => {});
    socket.write(
      `HTTP/1.1 101 OK\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
    );
    this.#sockets.push(socket);
    socket.on("data", (bytes) => {
      for (const { id, method, params } of messagesIn(bytes)) {
        if (id !== undefined) send(socket, { id, result: this.#answer(method, params) ?? {} });
      }
    });
  }

  #answer(method, { threadId, input, config }) {
    switch (method) {
      case "thread/read":
        this.reads++;
        return { thread: { status: { type: threadId === this.threadId ? this.#status : "notLoaded" } } };
      case "thread/resume":
        // It is loaded again with the new settings.
        if (config && !this.hasViewer) this.setStatus("idle");
        return;
      case "turn/start":
        this.prompts.push(input[0].text);
        this.setStatus("active");
    }
  }
}

function send(socket, message) {
  const body = Buffer.from(JSON.stringify(message));
  const length = body.length < 126 ? [body.length] : [126, body.length >> 8, body.length & 255];
  socket.write(Buffer.concat([Buffer.from([0x81, ...length]), body]));
}

/** Frames this small arrive whole. */
function* messagesIn(bytes) {
  while (bytes.length > 0) {
    const shortLength = bytes[1] & 127;
    const [length, maskAt] = shortLength < 126 ? [shortLength, 2] : [bytes.readUInt16BE(2), 4];
    const masked = bytes.subarray(maskAt + 4, maskAt + 4 + length);
    yield JSON.parse(masked.map((byte, place) => byte ^ bytes[maskAt + (place % 4)]));
    bytes = bytes.subarray(maskAt + 4 + length);
  }
}
