// Turns an element of a still into pixels, by way of an SVG image that holds it with its styles, fonts and images.

import { createContext, destroyContext, domToForeignObjectSvg } from "modern-screenshot";
import { sleep } from "../frame/clock";
import { emptyPage } from "../frame/hidden";
import { styleOf } from "../pin/outline";
import type { PictureData } from "../protocol";
import { drawnProperties } from "./properties";

/** Redline takes no larger picture. */
const MAX_PIXELS_WIDE = 1560;
const MAX_BYTES = 360 * 1024;
export const LOAD_TIMEOUT_MS = 3000;
const REDRAW_MS = 150;
/** XML allows no other control character. */
const NOT_IN_XML = /[^\t\n\r\x20-\ufffd]/g;

/** It is awaited between small steps, and lets the page have its turn. */
export type Pause = () => Promise<void>;

/** `crop` may reach beyond `root`. */
export async function paint(root: HTMLElement, crop: DOMRect, pause: Pause): Promise<PictureData> {
  const { svg, needsRedraw } = await toSvg(root, crop, pause);
  await pause();
  const text = new XMLSerializer().serializeToString(svg).replace(NOT_IN_XML, "");
  await pause();
  const address = await dataAddressOf(new Blob([text], { type: "image/svg+xml" }));
  await pause();
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: address }));
  await pause();

  const scale = Math.min(2, MAX_PIXELS_WIDE / crop.width);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [crop.width * scale, crop.height * scale];
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("The canvas cannot be drawn on.");
  // WebKit loads the images within it only once it has been drawn.
  if (needsRedraw) {
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    await sleep(REDRAW_MS);
  }
  for (const colour of backgroundsBehind(root)) {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, canvas.width, canvas.height);
  }
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return encode(canvas, pause);
}

async function toSvg(
  root: HTMLElement,
  crop: DOMRect,
  pause: Pause,
): Promise<{ svg: SVGElement; needsRedraw: boolean }> {
  const { left, top } = root.getBoundingClientRect();
  // WebKit draws positioned content with no regard to a `viewBox`, so the root itself is moved.
  const transform = `translate(${left - crop.x}px, ${top - crop.y}px)`;
  const context = await createContext(root, {
    timeout: LOAD_TIMEOUT_MS,
    includeStyleProperties: drawnProperties(),
    style: { position: "relative", inset: "auto", margin: "0", transform },
    onCloneEachNode: pause,
    onCloneNode: pause,
  });
  try {
    // It reads default styles there. The frame that it would make itself is still loading after a pause.
    context.sandbox = document.createElement("iframe");
    context.sandbox.style.position = "fixed";
    root.ownerDocument.documentElement.append(context.sandbox);
    emptyPage(context.sandbox);
    const svg = await domToForeignObjectSvg(context);
    const viewBox = `0 0 ${crop.width} ${crop.height}`;
    setAttributes(svg, { width: crop.width, height: crop.height, viewBox });
    return { svg, needsRedraw: context.drawImageCount > 0 };
  } finally {
    destroyContext(context);
  }
}

function setAttributes(element: Element, attributes: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/** From back to front. The first is the browser's own. */
function backgroundsBehind(root: HTMLElement): string[] {
  const colours: string[] = [];
  const page = root.ownerDocument;
  for (let node = root === page.body ? root : root.parentElement; node; node = node.parentElement)
    colours.unshift(styleOf(node).backgroundColor);
  const probe = page.documentElement.appendChild(page.createElement("div"));
  probe.style.setProperty("color", "Canvas", "important");
  return [styleOf(probe).color, ...colours];
}

/** As a PNG where that is small enough, since it keeps text sharp. */
async function encode(canvas: HTMLCanvasElement, pause: Pause): Promise<PictureData> {
  for (const [mediaType, quality] of [["image/png"], ["image/jpeg", 0.85], ["image/jpeg", 0.5]] as const) {
    await pause();
    const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, mediaType, quality));
    if (blob && blob.size <= MAX_BYTES)
      return { mediaType, base64: (await dataAddressOf(blob)).replace(/^.*?,/, "") };
  }
  throw new Error("The picture is too large.");
}

function dataAddressOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsDataURL(blob);
  });
}
