export const OVERLAY_HOST = "[data-direct-edit-host]";

export function overlayHost(page: Document = document): Element | null {
  return page.querySelector(OVERLAY_HOST);
}

/** The overlay's parts of that name, such as `panel`. */
export function overlayParts(name: string): Element[] {
  return [...(overlayHost()?.shadowRoot?.querySelectorAll(`[data-direct-edit=${name}]`) ?? [])];
}

/** The pill counts as part of it. */
export function isInOverlay({ target }: Pick<Event, "target">): boolean {
  return target instanceof Element && target.matches(`${OVERLAY_HOST}, [data-direct-edit]`);
}
