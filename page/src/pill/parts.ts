// The small pieces of the pill's panel. Everything that they show is set as text, never as HTML.

import type { Change, ShownMessage } from "../protocol";

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props?: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), props);
  made.append(...children);
  return made;
}

export function box(className: string, ...children: (Node | string)[]): HTMLElement {
  return element("div", { className }, ...children);
}

export function button(label: string, className: string, onclick: () => void): HTMLButtonElement {
  return element("button", { className, onclick }, label);
}

/** A failure as a sentence for the user. */
export function sentence(error: unknown): string {
  return error instanceof TypeError ? "Redline is not running." : (error as Error).message;
}

export function changeLine({ topic, property, before, asked }: Change, label: string): HTMLElement {
  const name = property ?? (topic === "move" ? "Move" : "");
  const line = box("change", name && element("span", { className: "faint" }, `${name} `));
  if (before !== null && topic !== "move") {
    if (before !== label) line.append(element("bdi", { className: "faint" }, before), " ");
    line.append("→ ");
  }
  line.append(element("bdi", {}, asked));
  return line;
}

export function messageBox({ author, blocks, attachments }: ShownMessage): HTMLElement {
  const lines = blocks.map(({ marker, spans }) => {
    const parts = spans.map(({ style, text }) => element(style, {}, text));
    return element("div", { dir: "auto" }, marker ? `${marker} ` : "", ...parts);
  });
  if (attachments.length > 0)
    lines.push(
      element(
        "div",
        { className: "faint" },
        `${attachments.length} ${attachments.length > 1 ? "pictures" : "picture"}`,
      ),
    );
  return box(`message ${author}`, ...lines);
}

export function copyButton(prompt: string): HTMLElement {
  const copy = button("Copy prompt", "primary", async () => {
    try {
      await navigator.clipboard.writeText(prompt);
      copy.textContent = "Copied";
    } catch {
      // A page on plain HTTP has no clipboard, so the user copies it by hand.
      copy.replaceWith(box("message", prompt));
    }
  });
  return copy;
}
