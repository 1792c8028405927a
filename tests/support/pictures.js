// Makes pictures to attach, and reads those that an agent is given.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { eventually } from "./world.js";

export const MOCK_UP_COLOUR = [200, 40, 160];

export function mockUp(width = 300, height = 200) {
  const png = new PNG({ width, height });
  for (let at = 0; at < png.data.length; at += 4) png.data.set([...MOCK_UP_COLOUR, 255], at);
  return PNG.sync.write(png);
}

export function hasPictures(agent, id, roles) {
  return eventually(async () =>
    assert.deepEqual((await agent.call("get_edit_details", { id })).pictures, roles),
  );
}

/** By role, each with its label. */
export async function picturesOf(agent, id) {
  const { content, structuredContent } = await agent.callTool("get_edit_images", { id });
  assert.equal(structuredContent, undefined);
  const pictures = {};
  for (const [at, { type, data, mimeType }] of content.entries()) {
    if (type !== "image") continue;
    assert.equal(mimeType, "image/png");
    const label = content[at - 1].text;
    pictures[label.split(":")[0]] = Object.assign(PNG.sync.read(Buffer.from(data, "base64")), { label });
  }
  return pictures;
}

/** How wide the part is that has this colour, in the picture's pixels. */
export function widthOf({ data, width }, colour) {
  let [left, right] = [Infinity, -Infinity];
  for (let at = 0; at < data.length; at += 4) {
    if (colour.some((channel, place) => data[at + place] !== channel)) continue;
    const x = (at / 4) % width;
    [left, right] = [Math.min(left, x), Math.max(right, x)];
  }
  return Math.max(0, right - left + 1);
}

export async function assertHasMockUp(agent, id, reply) {
  const { attachment } = await picturesOf(agent, id);
  assert.equal(attachment.label, `attachment: from the user, with the reply "${reply}"`);
  assert.equal(widthOf(attachment, MOCK_UP_COLOUR), attachment.width);
}
