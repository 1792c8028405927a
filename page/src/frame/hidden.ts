import type { Scene } from "../protocol";

/** A frame of the scene's size, which the user cannot see or reach. It loads once `host` is in the page. */
export function hiddenFrame(hostTag: string, scene: Scene): { host: HTMLElement; frame: HTMLIFrameElement } {
  const [host, frame] = [document.createElement(hostTag), document.createElement("iframe")];
  const { viewport } = scene.page;
  frame.style.cssText = `border: 0; width: ${viewport.width}px; height: ${viewport.height}px;
    color-scheme: ${scene.prefersDark ? "dark" : "light"}`;
  host.style.cssText = `all: initial !important; position: fixed !important; inset: 0 auto auto 0 !important;
    width: 0 !important; height: 0 !important; overflow: clip !important; visibility: hidden !important`;
  host.inert = true;
  host.dataset.directEdit = "redline";
  host.attachShadow({ mode: "closed" }).append(frame);
  return { host, frame };
}

/** A new frame's own page is in quirks mode. */
export function emptyPage(frame: HTMLIFrameElement): Document {
  const page = frame.contentDocument;
  if (!page) throw new Error("The frame cannot be read.");
  page.open();
  page.write("<!doctype html><body>");
  page.close();
  return page;
}
