// Overlay 0.2.6 cannot ask for a deletion, so the page posts one in the documented dialect.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** Returns the edit's id. The overlay's own code describes the element. */
export function sendDeletion(element, root, scope) {
  const script = createRequire(join(root, "package.json")).resolve("made-refine/utils");
  return element.evaluate(post, { utils: readFileSync(script.replace(/\.js$/, ".mjs"), "utf8"), scope });
}

/** Runs in the page. */
async function post(node, { utils, scope }) {
  const { getElementLocator } = await import(
    URL.createObjectURL(new Blob([utils], { type: "text/javascript" }))
  );
  const { tagName, id, classList, domSelector, targetHtml, textPreview, domSource, reactStack } =
    getElementLocator(node);
  const { bootstrapUrl, workspaceId, projectFingerprint } = window.__MADE_REFINE_CONFIG__.mcp;
  const call = async (route, body, headers) => {
    const response = await fetch(bootstrapUrl + route, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  };

  const client = { name: "made-refine", version: "unknown", origin: location.origin };
  const { accessToken } = await call("/v1/bootstrap", {
    protocolVersion: 1,
    projectFingerprint,
    workspaceId,
    client,
  });
  const edit = {
    type: scope,
    element: { tagName, id, classList, domSelector, targetHtml, textPreview },
    source: domSource && {
      fileName: domSource.file,
      lineNumber: domSource.line,
      columnNumber: domSource.column,
    },
    reactStack,
    changes: [],
    textChange: null,
    moveIntent: null,
    deleted: true,
    exportMarkdown: `delete:\n${targetHtml}`,
  };
  const headers = { authorization: `Bearer ${accessToken}`, "x-idempotency-key": crypto.randomUUID() };
  return (await call("/v1/annotations/edit", edit, headers)).id;
}
