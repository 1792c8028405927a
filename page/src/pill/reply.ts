// The field in which the user replies, and the pictures that go with it.

import type { Actions } from "../client/actions";
import type { AnnotationId, PictureData } from "../protocol";
import { keep, recall } from "../storage";
import { box, button, element, sentence } from "./parts";

const MAX_PICTURES = 4;
const PREVIEW_PX = 80;
/** Safari ends a composition before the Return that confirms it, and marks that key only by this code. */
const IME_KEY_CODE = 229;

export class ReplyField {
  readonly #text = element("textarea", {
    rows: 1,
    dir: "auto",
    placeholder: "Reply, or paste a picture…",
    ariaLabel: "Your reply",
  });
  readonly #send = button("Send", "primary", () => void this.#submit());
  readonly #previews = box("previews");
  readonly #problem = element("div", { className: "problem", role: "alert" });
  readonly #pictures = new Set<PictureData>();
  #pending = 0;
  readonly element = box("reply", this.#previews, this.#text, this.#send, this.#problem);

  constructor(
    private readonly id: AnnotationId,
    private readonly actions: Actions,
    private readonly onSent: () => void,
  ) {
    // The agent's next save may load the page again.
    this.#text.value = recall("sessionStorage", `draft-${id}`) ?? "";
    this.#text.oninput = () => this.update();
    this.#text.onkeydown = (event) => {
      if (event.isComposing || event.keyCode === IME_KEY_CODE) return;
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      void this.#submit();
    };
    this.#text.onpaste = (event) => {
      const files = [...(event.clipboardData?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      void this.attach(files);
    };
  }

  get hasDraft(): boolean {
    return this.#text.value.trim() !== "" || this.#pictures.size > 0;
  }

  focus(): void {
    this.#text.focus();
  }

  update(): void {
    keep("sessionStorage", `draft-${this.id}`, this.#text.value);
    this.#send.disabled = !this.hasDraft || this.#pending > 0;
    this.#text.style.height = "auto";
    if (this.#text.scrollHeight > 0) this.#text.style.height = `${this.#text.scrollHeight}px`;
  }

  attach(files: File[]): Promise<void> {
    return this.#attempt("Not attached.", async () => {
      for (const file of files) {
        if (this.#pictures.size === MAX_PICTURES)
          throw new Error(`A reply takes up to ${MAX_PICTURES} pictures.`);
        const picture = await this.actions.scale(file);
        const remove = element(
          "button",
          { ariaLabel: `Remove ${file.name}`, title: "Remove" },
          await previewOf(file),
        );
        remove.onclick = () => {
          this.#pictures.delete(picture);
          remove.remove();
          this.update();
          this.focus();
        };
        this.#pictures.add(picture);
        this.#previews.append(remove);
      }
    });
  }

  async #submit(): Promise<void> {
    if (this.#send.disabled) return;
    await this.#attempt("Not sent.", async () => {
      const message = this.#text.value;
      await this.actions.act(this.id, { is: "reply", message, attachments: [...this.#pictures] });
      // The user may have typed on.
      this.#text.value = this.#text.value.replace(message, "");
      this.#pictures.clear();
      this.#previews.replaceChildren();
      this.onSent();
    });
  }

  async #attempt(failure: string, work: () => Promise<void>): Promise<void> {
    this.#pending += 1;
    this.#problem.textContent = "";
    this.update();
    await work().catch((error: unknown) => (this.#problem.textContent = `${failure} ${sentence(error)}`));
    this.#pending -= 1;
    this.update();
  }
}

/** A canvas, since the page's policy may allow no image from memory. */
async function previewOf(file: File): Promise<HTMLCanvasElement> {
  const bitmap = await createImageBitmap(file, { resizeHeight: PREVIEW_PX, resizeQuality: "high" });
  const canvas = element("canvas", { width: bitmap.width, height: bitmap.height });
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
  return canvas;
}
