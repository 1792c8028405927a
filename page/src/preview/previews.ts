// The overlay shows an edit by changing the page itself. This reads past those changes, and takes them back.

import { withTrialStyles } from "../measure/inline";
import { plainText } from "../measure/text";
import type { AnnotationId, Edit } from "../protocol";
import { codePlace } from "./code-place";
import { covers, longhandsOf, removeStyles } from "./inline-styles";
import { forgetInOverlay, overlayEditOf, overlayEdits } from "./overlay";
import { fiberOf, reactText, restoreChildren } from "./react";

interface Preview {
  edit: Edit;
  element: HTMLElement;
  /** Its framework knows where the code puts it. */
  isTracked: boolean;
  isInOverlay: boolean;
  /** The overlay's record of the move, which it replaces when the user moves the element again. */
  move: object | null | undefined;
  /** The nodes of the previewed text. */
  children: Node[];
}

export class Previews {
  readonly #sent = new Map<AnnotationId, Preview>();

  remember(edit: Edit, element: HTMLElement): void {
    for (const [id, preview] of this.#sent) {
      if (!preview.element.isConnected) this.#sent.delete(id);
    }
    const kept = overlayEditOf(element);
    const move = kept?.move;
    this.#sent.set(edit.id, {
      edit,
      element,
      isTracked: !!fiberOf(element) || (!!move && !!codePlace(element)),
      isInOverlay: !!kept,
      move,
      children: [...element.childNodes],
    });
    if (edit.text) tolerateMissingChildren(element);
    const home = move && codePlace(element)?.parent;
    for (const parent of move ? [home, element.parentElement] : []) {
      if (parent) tolerateMissingChildren(parent);
    }
  }

  elementOf(id: AnnotationId): HTMLElement | undefined {
    const element = this.#sent.get(id)?.element;
    return element?.isConnected ? element : undefined;
  }

  /** Runs `read` while the page has only the styles that the code gives it. Nothing is painted meanwhile. */
  withoutStyles<Result>(read: () => Result): Result {
    const sent = [...this.#sent.values()].map(({ element, edit }) => ({ element, styles: edit.styles }));
    const pending = overlayEdits().map(({ element, pendingStyles }) => ({
      element,
      styles: Object.entries(pendingStyles),
    }));
    const previews = [...sent, ...pending].filter(({ styles }) => styles.length > 0);
    return withTrialStyles([...new Set(previews.map(({ element }) => element))], () => {
      for (const { element, styles } of previews) removeStyles(element, longhandsOf(styles));
      return read();
    });
  }

  /** The text that the code gives an element, if a preview may be showing another. */
  textFromCode(element: HTMLElement): string | undefined {
    const sent = [...this.#sent.values()].findLast((one) => one.element === element && one.edit.text);
    const unsent = overlayEditOf(element)?.textEdit;
    const change = sent?.edit.text ?? unsent;
    if (!change) return undefined;
    const isRedrawn = sent && !unsent && sent.children.some((child) => child.parentNode !== element);
    const isShown = element.textContent === (unsent ?? change).newText && !isRedrawn;
    return reactText(element) ?? (isShown ? change.originalText : undefined);
  }

  /** It stands where the user has put it, which may not be where the code does. */
  isMoved(element: HTMLElement): boolean {
    const isSent = [...this.#sent.values()].some((one) => one.element === element && one.move);
    return isSent || !!overlayEditOf(element)?.move;
  }

  /** Puts a moved element where the code has it, unless the user has moved it again. */
  clearMove(id: AnnotationId, open: AnnotationId[]): void {
    const preview = this.#sent.get(id);
    if (!preview?.move || !preview.isTracked) return;
    const { element, move } = preview;
    const latest = overlayEditOf(element)?.move;
    if ((latest && latest !== move) || this.#openOn(preview, open).some((edit) => edit.destination)) return;
    preview.move = null;
    forgetInOverlay(element, { styles: [], text: false, move: true });
    const place = codePlace(element);
    if (!place?.parent) return element.remove();
    const next = place.following.find(
      (node) => node.parentNode === place.parent && !this.isMoved(node as HTMLElement),
    );
    if (element.parentNode === place.parent && element.nextSibling === (next ?? null)) return;
    // Unlike inserting, moving keeps focus, scrolling and frames as they are.
    if (place.parent.moveBefore && element.isConnected && place.parent.isConnected)
      place.parent.moveBefore(element, next ?? null);
    else place.parent.insertBefore(element, next ?? null);
  }

  /**
   * Takes back an edit's preview, but for what the user has changed since and what `open` edits ask for too.
   * `isTextMet` says that a fresh load has the new text. Returns whether the overlay had the edit until now.
   */
  clear(id: AnnotationId, open: AnnotationId[], isTextMet: boolean): boolean {
    const preview = this.#sent.get(id);
    if (!preview) return false;
    this.clearMove(id, open);
    const { edit, element } = preview;
    const stillAsked = this.#openOn(preview, open);
    const latest = overlayEditOf(element);
    const done = longhandsOf(edit.styles);
    for (const name of longhandsOf(stillAsked.flatMap(({ styles }) => styles)).keys()) done.delete(name);
    removeStyles(element, done);
    const styles = Object.entries(latest?.pendingStyles ?? {}).filter((style) => covers(done, ...style));
    if (element.getAttribute("style") === "") element.removeAttribute("style");

    const newText = edit.text?.newText;
    const isTextDone =
      newText !== undefined &&
      (latest?.textEdit?.newText ?? newText) === newText &&
      !element.isContentEditable &&
      !stillAsked.some((other) => other.text);
    if (isTextDone) this.#clearText(element, newText, isTextMet);
    forgetInOverlay(element, {
      styles: styles.map(([property]) => property),
      text: isTextDone,
      move: !preview.isTracked && latest?.move === preview.move,
    });
    this.#sent.delete(id);
    return preview.isInOverlay && stillAsked.length === 0;
  }

  #clearText(element: HTMLElement, newText: string, isMet: boolean): void {
    const fromCode = this.textFromCode(element);
    // Some text is read only at a page's load. The preview then shows what the code renders, and React does not.
    if (fromCode === undefined || (isMet && plainText(fromCode) !== plainText(newText))) return;
    if (reactText(element) !== undefined) restoreChildren(element);
    else element.textContent = fromCode;
  }

  #openOn({ edit, element }: Preview, open: AnnotationId[]): Edit[] {
    const others = open.filter((id) => id !== edit.id).map((id) => this.#sent.get(id));
    return others.flatMap((other) => (other?.element === element ? [other.edit] : []));
  }
}

/** A preview takes nodes from where the framework has put them, and the hot update that changes them would crash on that. */
function tolerateMissingChildren(parent: HTMLElement): void {
  parent.removeChild = (child) =>
    child.parentNode ? (Node.prototype.removeChild.call(child.parentNode, child) as typeof child) : child;
  parent.insertBefore = (node, next) =>
    Node.prototype.insertBefore.call(parent, node, next?.parentNode === parent ? next : null) as typeof node;
}
