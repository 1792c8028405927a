// As much of three model APIs as a scripted model needs.
// `read` gives the tools on offer, and the text, tool result and images that came after the model's last message.
// `write` gives the stream's events for an answer, which is `{text}` or `{tool, input}`.

import { randomUUID } from "node:crypto";

function textOf(content) {
  const parts = [content ?? []].flat();
  return parts.map((part) => (typeof part === "string" ? part : (part.text ?? ""))).join("\n");
}

function after(items, isFromModel) {
  return items.slice(items.findLastIndex(isFromModel) + 1);
}

const anthropic = {
  pathEnd: "/messages",
  read({ messages, tools = [] }) {
    const recent = after(messages, ({ role }) => role === "assistant").filter(({ role }) => role === "user");
    const parts = recent.flatMap(({ content }) => content);
    const result = parts.find(({ type }) => type === "tool_result");
    const images = [...parts, ...[result?.content ?? []].flat()]
      .filter(({ type }) => type === "image")
      .map(({ source }) => source.data);
    return { tools, prompt: textOf(parts), result: result && textOf(result.content), images };
  },
  write({ text, tool, input }) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const message = { id: randomUUID(), type: "message", role: "assistant", model: "scripted", content: [] };
    const block = tool
      ? { type: "tool_use", id: `toolu_${randomUUID()}`, name: tool.name, input: {} }
      : { type: "text", text: "" };
    const delta = tool
      ? { type: "input_json_delta", partial_json: JSON.stringify(input) }
      : { type: "text_delta", text };
    return [
      { type: "message_start", message: { ...message, usage } },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage },
      { type: "message_stop" },
    ];
  },
};

const openai = {
  pathEnd: "/responses",
  read({ input, tools = [], text }) {
    const recent = after(input, ({ role, type }) => role === "assistant" || type?.endsWith("_call"));
    const offered = [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(
      (tool) => tool.tools?.map((member) => ({ ...member, namespace: tool.name })) ?? tool,
    );
    const result = recent.find(({ type }) => type?.endsWith("_output"));
    return {
      // A request for a format is for the thread's title.
      tools: text?.format ? [] : offered,
      prompt: textOf(recent.filter(({ role }) => role === "user").flatMap(({ content }) => content)),
      result: result && textOf(result.output),
      images: recent
        .flatMap((item) => item.output ?? item.content ?? [])
        .filter(({ type }) => type === "input_image")
        .map(({ image_url }) => image_url.split(",")[1]),
    };
  },
  // Codex's only tool that is needed here takes a script.
  write({ text, tool, input }) {
    const id = randomUUID();
    const item = tool
      ? { type: "custom_tool_call", id, call_id: id, name: tool.name, namespace: tool.namespace, input }
      : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    return [
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id, usage } },
    ];
  },
};

const google = {
  pathEnd: ":streamGenerateContent",
  read({ contents, tools = [] }) {
    const parts = after(contents, ({ role }) => role === "model").flatMap(({ parts }) => parts);
    const result = parts.find((part) => part.functionResponse)?.functionResponse.response;
    return {
      tools: tools.flatMap((tool) => tool.functionDeclarations ?? []),
      prompt: textOf(parts),
      result: result && (result.output ?? result.error),
      images: parts
        .flatMap((part) => [part, ...(part.functionResponse?.parts ?? [])])
        .flatMap((part) => part.inlineData?.data ?? []),
    };
  },
  write({ text, tool, input }) {
    const part = tool ? { functionCall: { name: tool.name, args: input } } : { text };
    return [{ candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }] }];
  },
};

export const APIS = [anthropic, openai, google];
