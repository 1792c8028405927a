// Lays a still out in a hidden frame, and turns the part around its subject into a picture.

import { sleep } from "../frame/clock";
import { emptyPage, hiddenFrame } from "../frame/hidden";
import { forceSchemeInStyles } from "../frame/scheme";
import { styleOf } from "../pin/outline";
import type { Area, Capture, Scene } from "../protocol";
import { LOAD_TIMEOUT_MS, paint, type Pause } from "./paint";
import { fillSheet } from "./sheets";
import { MAX_SUBJECT, type Still } from "./still";

/** How much of the surroundings a picture shows, in CSS pixels. */
const MARGIN = { x: 100, y: 56 };
const TRANSPARENT = "rgba(0, 0, 0, 0)";

export async function draw(
  still: Still,
  scene: Scene,
  pause: Pause,
): Promise<Pick<Capture, "shape" | "data">> {
  for (const sheet of still.sheets) await fillSheet(sheet, pause);
  const { host, frame } = hiddenFrame("redline-picture", scene);
  document.documentElement.append(host);
  try {
    await show(still, frame, scene, pause);
    const { subject } = still;
    const box = subject.getBoundingClientRect();
    if (box.width * box.height === 0) throw new Error("The element has no size.");
    const root = chooseRoot(subject, cropAround(box, scene));
    const crop = cropAround(subject.getBoundingClientRect(), scene);
    const shape = { width: crop.width, height: crop.height, focus: within(inkOf(subject), crop) };
    return { shape, data: await paint(root, crop, pause) };
  } finally {
    host.remove();
  }
}

async function show(still: Still, frame: HTMLIFrameElement, scene: Scene, pause: Pause): Promise<void> {
  const page = emptyPage(frame);
  still.root.firstElementChild?.prepend(Object.assign(page.createElement("base"), { href: still.baseUrl }));
  page.documentElement.replaceWith(still.root);
  if ([...page.querySelectorAll("style")].some((style) => !style.sheet))
    throw new Error("The page's policy forbids its styles here.");
  forceSchemeInStyles(page, scene.prefersDark);
  await pause();
  const loading = [...page.querySelectorAll<HTMLImageElement | HTMLLinkElement>("img, link")].map(whenLoaded);
  await Promise.race([Promise.all(loading).then(() => page.fonts.ready), sleep(LOAD_TIMEOUT_MS)]);
  for (const animation of page.getAnimations()) {
    if (Number(animation.effect?.getComputedTiming().endTime) < Infinity) animation.finish();
    else animation.cancel();
  }
  await pause();
}

function whenLoaded(element: HTMLImageElement | HTMLLinkElement): Promise<unknown> {
  if ("complete" in element ? element.complete : element.sheet) return Promise.resolve();
  return new Promise((done) => (element.onload = element.onerror = done));
}

function cropAround({ left, top, width, height }: DOMRect, { page }: Scene): DOMRect {
  const x = Math.max(Math.min(left, 0), left - MARGIN.x);
  const y = Math.max(Math.min(top, 0), top - MARGIN.y);
  const right = left + Math.min(width, MAX_SUBJECT.width);
  const end = Math.max(right, Math.min(right + MARGIN.x, page.viewport.width));
  const bottom = top + Math.min(height, MAX_SUBJECT.height) + MARGIN.y;
  return new DOMRect(x, y, Math.ceil(end - x), Math.ceil(bottom - y));
}

/** The nearest ancestor that fills the crop, or else the bar, dialog or scrolling box that holds the subject. */
function chooseRoot(subject: HTMLElement, crop: DOMRect): HTMLElement {
  const box = subject.getBoundingClientRect();
  const force = (element: HTMLElement, name: string, value: string): void =>
    element.style.setProperty(name, value, "important");
  let root = subject;
  while (root.localName !== "body" && root.parentElement && styleOf(root).position !== "fixed") {
    if (contains(root.getBoundingClientRect(), crop)) break;
    root = root.parentElement;
    // A still is not scrolled.
    if (styleOf(root).overflow !== "visible" && !contains(root.getBoundingClientRect(), box)) {
      for (const [name, value] of [
        ["overflow", "visible"],
        ["mask", "none"],
      ] as const)
        force(root, name, value);
      break;
    }
  }
  // It is drawn alone, where no child's margin can reach out of it.
  if (["block", "list-item"].includes(styleOf(root).display)) force(root, "display", "flow-root");
  for (const name of ["transition", "transform", "translate", "scale", "rotate"]) force(root, name, "none");
  return root;
}

/** A heading's box may be as wide as the page, and its words are what the eye looks for. */
function inkOf(element: HTMLElement): DOMRect {
  const { backgroundColor, backgroundImage, borderBottomWidth, boxShadow } = styleOf(element);
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const content = range.getBoundingClientRect();
  const isBare =
    backgroundColor === TRANSPARENT &&
    backgroundImage === "none" &&
    borderBottomWidth === "0px" &&
    boxShadow === "none";
  return isBare && content.width * content.height > 0 ? content : element.getBoundingClientRect();
}

function within(box: DOMRect, crop: DOMRect): Area {
  const clamp = (value: number, most: number): number => Math.round(Math.max(0, Math.min(value, most)));
  const [x, y] = [clamp(box.x - crop.x, crop.width - 1), clamp(box.y - crop.y, crop.height - 1)];
  return { x, y, width: clamp(box.width, crop.width - x), height: clamp(box.height, crop.height - y) };
}

function contains(outer: DOMRect, inner: DOMRect): boolean {
  const slack = 1;
  return (
    outer.left <= inner.left + slack &&
    outer.top <= inner.top + slack &&
    outer.right >= inner.right - slack &&
    outer.bottom >= inner.bottom - slack
  );
}
