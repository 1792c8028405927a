// The pieces of the pill's panel. Everything that they show is set as text, never as HTML.

import type { Question } from "../protocol";

export type Reply = (id: string, message: string) => Promise<unknown>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  props?: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), props);
  made.append(...children);
  return made;
}

export function about(text: string): HTMLElement {
  return element("p", { className: "about", title: text }, text);
}

export function formName({ id, text }: Question): string {
  return id + text;
}

export function questionForm(question: Question, reply: Reply): HTMLFormElement {
  const input = element("input", { placeholder: "Reply…", ariaLabel: "Your answer", required: true });
  const problem = element("p", { role: "alert" });
  const form = element("form", { name: formName(question) }, about(question.about));
  form.append(element("p", {}, question.text), input, element("button", {}, "Send"), problem);
  form.onsubmit = (event) => {
    event.preventDefault();
    reply(question.id, input.value).catch((error: Error) => {
      problem.textContent = `Not sent. ${error instanceof TypeError ? "Redline is not running." : error.message}`;
    });
  };
  return form;
}

export function copyButton(prompt: string): HTMLElement {
  const button = element("button", {}, "Copy prompt");
  button.onclick = async () => {
    try {
      await navigator.clipboard.writeText(prompt);
      button.textContent = "Copied";
    } catch {
      // A page on plain HTTP has no clipboard, so the user copies it by hand.
      button.replaceWith(element("p", {}, prompt));
    }
  };
  return button;
}
