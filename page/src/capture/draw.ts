// Lays a still out in a hidden frame, and turns the part around its subject into a picture.

import { createContext, destroyContext, domToCanvas } from "modern-screenshot";
import { sleep } from "../frame/clock";
import { hiddenFrame } from "../frame/hidden";
import { forceSchemeInStyles } from "../frame/scheme";
import { styleOf } from "../pin/outline";
import type { Area, Capture, Scene } from "../protocol";
import { fillSheet } from "./sheets";
import { MAX_SUBJECT, type Still } from "./still";

/** How much of the surroundings a picture shows, in CSS pixels. */
const MARGIN = { x: 100, y: 56 };
/** Redline takes no larger picture. */
const MAX_PIXELS_WIDE = 1560;
const MAX_BYTES = 360 * 1024;
const LOAD_TIMEOUT_MS = 3000;
const TRANSPARENT = "rgba(0, 0, 0, 0)";

type Pause = () => Promise<void>;

/** `pause` is awaited between small steps, and lets the page have its turn. */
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
    const canvas = await paint(root, crop, pause);
    const shape = { width: crop.width, height: crop.height, focus: within(inkOf(subject), crop) };
    return { shape, data: await encode(canvas) };
  } finally {
    host.remove();
  }
}

async function show(still: Still, frame: HTMLIFrameElement, scene: Scene, pause: Pause): Promise<void> {
  const page = frame.contentDocument;
  if (!page) throw new Error("The frame cannot be read.");
  // A new frame would lay it out in quirks mode.
  page.open();
  page.write("<!doctype html>");
  page.close();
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

/** The nearest ancestor that fills the crop, or the outermost one that still shows the subject. */
function chooseRoot(subject: HTMLElement, crop: DOMRect): HTMLElement {
  const box = subject.getBoundingClientRect();
  let root = subject;
  while (root.localName !== "body" && root.parentElement && styleOf(root).position !== "fixed") {
    const parent = root.parentElement;
    // A still is not scrolled.
    const isClipped =
      styleOf(parent).overflow !== "visible" && !contains(parent.getBoundingClientRect(), box);
    if (contains(root.getBoundingClientRect(), crop) || isClipped) break;
    root = parent;
  }
  // It is drawn alone, where no child's margin can reach out of it.
  if (["block", "list-item"].includes(styleOf(root).display))
    root.style.setProperty("display", "flow-root", "important");
  for (const name of ["transform", "translate", "scale", "rotate"])
    root.style.setProperty(name, "none", "important");
  return root;
}

async function paint(root: HTMLElement, crop: DOMRect, pause: Pause): Promise<HTMLCanvasElement> {
  const { left, top, width, height } = root.getBoundingClientRect();
  const context = await createContext(root, {
    scale: Math.min(2, MAX_PIXELS_WIDE / crop.width),
    timeout: LOAD_TIMEOUT_MS,
    style: { position: "relative", inset: "auto" },
    onCloneEachNode: pause,
    onEmbedNode: pause,
    onCreateForeignObjectSvg(svg) {
      const size = { width: String(crop.width), height: String(crop.height) };
      setAttributes(svg, {
        ...size,
        viewBox: `${crop.x - left} ${crop.y - top} ${size.width} ${size.height}`,
      });
      setAttributes(svg.lastElementChild, {
        width: String(width),
        height: String(height),
        overflow: "visible",
      });
      Object.assign(context, { width: crop.width, height: crop.height });
    },
  });
  try {
    const canvas = await domToCanvas(context);
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("The canvas cannot be drawn on.");
    pen.globalCompositeOperation = "destination-over";
    for (const colour of backgroundsBehind(root)) {
      pen.fillStyle = colour;
      pen.fillRect(0, 0, canvas.width, canvas.height);
    }
    return canvas;
  } finally {
    destroyContext(context);
  }
}

/** From front to back. The last is the browser's own. */
function backgroundsBehind(root: HTMLElement): string[] {
  const colours: string[] = [];
  const page = root.ownerDocument;
  for (let node = root === page.body ? root : root.parentElement; node; node = node.parentElement)
    colours.push(styleOf(node).backgroundColor);
  const probe = page.documentElement.appendChild(page.createElement("div"));
  probe.style.setProperty("color", "Canvas", "important");
  return [...colours, styleOf(probe).color];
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

function setAttributes(element: Element | null, attributes: Record<string, string>): void {
  for (const [name, value] of Object.entries(attributes)) element?.setAttribute(name, value);
}

/** As a PNG where that is small enough, since it keeps text sharp. */
async function encode(canvas: HTMLCanvasElement): Promise<Capture["data"]> {
  for (const [mediaType, quality] of [["image/png"], ["image/jpeg", 0.85], ["image/jpeg", 0.5]] as const) {
    const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, mediaType, quality));
    if (blob && blob.size <= MAX_BYTES) return { mediaType, base64: await base64Of(blob) };
  }
  throw new Error("The picture is too large.");
}

function base64Of(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?,/, ""));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
