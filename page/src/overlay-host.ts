const HOST = "[data-direct-edit-host]";

export function overlayHost(page: Document = document): Element | null {
  return page.querySelector(HOST);
}

/** The overlay's parts of that name, such as `panel`. */
export function overlayParts(name: string): Element[] {
  return [...(overlayHost()?.shadowRoot?.querySelectorAll(`[data-direct-edit=${name}]`) ?? [])];
}

export function isInOverlay(event: Event): boolean {
  return event.target instanceof Element && event.target.matches(`${HOST}, [data-direct-edit]`);
}
