// A scripted model on loopback. Told to apply Redline's edits, it claims them, looks at their pictures and resolves them.
// To all else it says "Done".

import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { APIS } from "./model-apis.js";

const DONE = { text: "Done" };

export class Model {
  /** The text that began each turn. */
  prompts = [];
  /** Each picture that it was sent as a picture, in Base64. */
  images = [];
  #claimed = [];
  #hold;
  /** The call that it has made, or that waits for its tool to be loaded. */
  #call;

  static async start(world) {
    const model = new Model();
    const server = createServer((request, response) => void model.#serve(request, response));
    await once(server.listen(0, "127.0.0.1"), "listening");
    world.onClose(() => server.close().closeAllConnections());
    model.url = `http://127.0.0.1:${server.address().port}`;
    return model;
  }

  /** The prompts that were wakes. */
  get wakes() {
    return this.prompts.filter(isWake);
  }

  get isYetToHold() {
    return this.#hold !== undefined;
  }

  /** Holds back the next answer to a `"prompt"` or a `"claim"`, until the function that it returns is called. */
  holdNext(step) {
    let release;
    this.#hold = { step, released: new Promise((resolve) => (release = resolve)) };
    return release;
  }

  async #serve(request, response) {
    const api = APIS.find(({ pathEnd }) => request.url.split("?")[0].endsWith(pathEnd));
    if (request.method !== "POST" || !api) return response.writeHead(404).end("{}");
    const answer = await this.#answer(api.read(await json(request)));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of api.write(answer)) {
      if (event.type) response.write(`event: ${event.type}\n`);
      response.write(`data: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  }

  async #answer({ tools, prompt, result, images }) {
    this.images.push(...images);
    if (tools.length === 0) return { text: "A title" };
    // After Esc, the last result may come again with the next prompt.
    if (result === undefined || isWake(prompt) || prompt.endsWith("hello")) {
      this.prompts.push(prompt);
      await this.#pauseAt("prompt");
      return isWake(prompt) ? this.#use(tools, "watch_edits", { claim: true }) : DONE;
    }
    const { name, input, isLoading } = this.#call ?? {};
    if (isLoading) return this.#use(tools, name, input);
    if (name === "get_edit_images") return this.#use(tools, "resolve_edit", { ids: this.#claimed });
    const ids = [...result.matchAll(/\\?"id\\?": ?\\?"(\w{8})\\?"/g)].map((match) => match[1]);
    if (name !== "watch_edits" || ids.length === 0) return DONE;
    if (await this.#pauseAt("claim")) return DONE;
    this.#claimed = [...new Set(ids)];
    if (result.includes("see get_edit_images")) return this.#use(tools, "get_edit_images", { id: ids[0] });
    return this.#use(tools, "resolve_edit", { ids: this.#claimed });
  }

  async #pauseAt(step) {
    if (this.#hold?.step !== step) return false;
    const { released } = this.#hold;
    this.#hold = undefined;
    await released;
    return true;
  }

  #use(tools, name, input) {
    const find = (end) => tools.find((tool) => tool.name?.endsWith(end));
    const wasLoading = this.#call?.isLoading;
    this.#call = { name, input };
    if (find(name)) return { tool: find(name), input };
    // Codex's model calls MCP tools from a script, and Claude Code's loads them first.
    if (find("exec")) {
      const call = `await tools.mcp__made_refine__${name}(${JSON.stringify(input)})`;
      // As that tool's description says.
      const showEach = `for (const item of (${call}).content) item.type === "image" ? image(item) : text(item.text)`;
      const script = name === "get_edit_images" ? showEach : `text(${call})`;
      return { tool: find("exec"), input: script };
    }
    if (find("ToolSearch") && !wasLoading) {
      this.#call.isLoading = true;
      return { tool: find("ToolSearch"), input: { query: `select:mcp__made-refine__${name}` } };
    }
    return { text: `I have no ${name}` };
  }
}

function isWake(prompt) {
  return prompt.includes("Apply my Redline edits");
}
