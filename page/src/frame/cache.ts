// A plain file server lets the browser keep its files, so that even a fresh load may have old code.

const CODE = /\.(css|m?js|json|html)$/;
/** Dev servers let these be kept for good, since a change gives them another address. */
const VERSIONED = /\/node_modules\/|\/\.vite\/|[?&]v=|[-.~_][\w-]*\d[\w-]{5,}\.\w+$/;

/** The page's own files that the browser did not ask the server about. */
export function cachedFiles(page: Document): string[] {
  const types = ["navigation", "resource"];
  const entries = types.flatMap((type) => page.defaultView?.performance.getEntriesByType(type) ?? []);
  const cached = (entries as PerformanceResourceTiming[]).filter(
    ({ name, entryType, transferSize, workerStart }) => {
      const { origin, pathname } = new URL(name, location.href);
      const isCode = entryType === "navigation" || (CODE.test(pathname) && !VERSIONED.test(name));
      return isCode && origin === location.origin && transferSize === 0 && workerStart === 0;
    },
  );
  return [...new Set(cached.map(({ name }) => name))];
}

export async function renew(files: string[]): Promise<void> {
  await Promise.allSettled(files.map(async (file) => (await fetch(file, { cache: "reload" })).blob()));
}
