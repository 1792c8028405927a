/** WebKit forgets the handlers of a script that is out of the page, unless something holds on to it. */
const loading = new Set<HTMLScriptElement>();

/** Runs a script, and leaves no element for a framework to find. False if it did not load. */
export function loadScript(src: string, nonce = ""): Promise<boolean> {
  const script = Object.assign(document.createElement("script"), { src, nonce });
  loading.add(script);
  return new Promise((resolve) => {
    const end = (hasLoaded: boolean): void => {
      loading.delete(script);
      resolve(hasLoaded);
    };
    script.onload = () => end(true);
    script.onerror = () => end(false);
    document.head.appendChild(script).remove();
  });
}
