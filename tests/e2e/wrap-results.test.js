// What `wrap` does to a line. `cat` is the server, and JavaScript's own JSON is the judge.

import assert from "node:assert/strict";
import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import fc from "fast-check";
import { call } from "../support/rpc.js";
import { ENTRYPOINT, World } from "../support/world.js";

const MAX_LINE_BYTES = 64 << 20;
const answer = (result) => `{"jsonrpc":"2.0","id":1,"result":${result}}`;
const item = (text) => JSON.stringify({ type: "text", text });
const IMAGE = '{"type":"image","data":"","mimeType":"image/png"}';
const withItems = (items, added) =>
  answer(`{"content":[${items}]${added ? `,"structuredContent":${added}` : ""}}`);

async function through(t, input) {
  const wrap = World.stopped(t).spawn(ENTRYPOINT, ["wrap", "--", "cat"]);
  wrap.stdin.end(input);
  const [output, [code]] = await Promise.all([buffer(wrap.stdout), once(wrap, "exit")]);
  assert.equal(code, 0);
  return output;
}

const linesThrough = async (t, lines) => String(await through(t, lines.join("\n"))).split("\n");

test("one text item, or none, gives the key that the table says", async (t) => {
  const deep = "[".repeat(200_000) + "]".repeat(200_000);
  const cases = [
    ['{"z":1.50,"a":12345678901234567890123, "z2": -0}', '{"z":1.50,"a":12345678901234567890123, "z2": -0}'],
    [' {\r\n  "a": "x\\n y",\n\t"b": [1e999]\n}\n', '{"a": "x\\n y","b": [1e999]}'],
    ["[1, 2]", '{"result":[1, 2]}'],
    ["null", '{"result":null}'],
    ['"quoted"', '{"result":"quoted"}'],
    ["1e999", '{"result":1e999}'],
    [deep, `{"result":${deep}}`],
    ['{"cut":"\ud83c","kept":"\ufffd🍵"}', '{"cut":"\\ud83c","kept":"\ufffd🍵"}'],
    ...[
      "Build succeeded",
      "",
      " ",
      "true story",
      "{} {}",
      '{"a":"\n"}',
      "NaN",
      "cut \ud83c",
      '"\\\ud83c"',
    ].map((text) => [text, `{"text":${JSON.stringify(text)}}`]),
  ];
  const rows = [...cases.map(([text, added]) => [item(text), added]), ["", "{}"]];
  assert.deepEqual(
    await linesThrough(
      t,
      rows.map(([items]) => withItems(items)),
    ),
    rows.map(([items, added]) => withItems(items, added)),
  );
});

test("several items, or no text, get one only while the tool declares an outputSchema", async (t) => {
  const list = (outputSchema) => answer(JSON.stringify({ tools: [{ name: "build", outputSchema }] }));
  const exchange = (id, tool, line) => [call(id, tool), line.replace('"id":1', `"id":${id}`)];
  const rows = [
    [[IMAGE, item("[1]"), item("later")], '{"result":[1]}'],
    [[IMAGE], "{}"],
  ];
  for (const schema of [undefined, null, { type: "object" }]) {
    const lines = (isRepaired) => [
      list({}),
      list(schema),
      ...rows.flatMap(([items, added], number) =>
        exchange(2 + number, "build", withItems(items, isRepaired && added)),
      ),
      ...exchange(9, "other", withItems([IMAGE])),
    ];
    assert.deepEqual(await linesThrough(t, lines(false)), lines(Boolean(schema)));
  }
});

test("everything else keeps its bytes", async (t) => {
  const lines = [
    answer(`{"content":[${item("{}")}],"isError":true}`),
    answer(`{"content":[${item("{}")}],"structuredContent":null}`),
    answer(`{"content":[],"\\u0073tructuredContent":{}}`),
    answer('{"content":"text"}'),
    answer('{"nested":{"content":[]}}'),
    answer('{"content":[],}'),
    `${withItems("")} and more`,
    `[${withItems("")}]`,
    '{"method":"sampling/createMessage","id":1,"params":{"content":[]}}',
    "",
    "\r",
    "warning: not JSON \0",
  ];
  const notUtf8 = Buffer.from(`\n${withItems(item("caf\xe9"))}\n`, "latin1");
  const input = Buffer.concat([Buffer.from(lines.join("\n")), notUtf8]);
  assert.deepEqual(await through(t, input), input);
  assert.deepEqual(await linesThrough(t, [`${withItems("")}\r`, ""]), [`${withItems("", "{}")}\r`, ""]);
});

test("a line of 64 MiB is repaired, a longer one passes untouched, and the next is repaired", async (t) => {
  const padded = (bytes, added) => withItems("", added) + " ".repeat(bytes - withItems("").length);
  const lines = (added) => [padded(MAX_LINE_BYTES, added), padded(MAX_LINE_BYTES + 1), padded(99, added)];
  assert.ok(String(await through(t, lines().join("\n"))) === lines("{}").join("\n"));
});

test("any line comes back as the same bytes, or as the same JSON with that one key", async (t) => {
  const space = fc.constantFrom("", "", "", " ", "\t", "\r");
  const odd = fc.constantFrom("1e999", "-0.0", '"\\ud83c"', '"\\u0000"', "[".repeat(300) + "]".repeat(300));
  const value = fc.oneof(fc.json({ maxDepth: 3, stringUnit: "binary" }), odd);
  const run = (pieces, size) =>
    fc.array(fc.constantFrom(...pieces), { size }).map((chosen) => chosen.join(""));
  const nearlyJson = fc.oneof(
    run([..."{}[],:-+.019eE \f", '""', '"a":', "true", "nul", "null"], "xsmall"),
    run([..."-+.019eE"], "xsmall"),
    run([..."aaaaaaé", '\\"', '\\"', '\\"', "\\\\", "\\n", "\\/", "\\u00e9"], "medium").chain((start) =>
      run([...'a"\\u0\t\x7f'], "xsmall").map((end) => `"${start}${end}"`),
    ),
  );
  const escaped = (name) => `"\\u00${name.charCodeAt(0).toString(16)}${name.slice(1)}"`;
  const member = (name, values) =>
    fc
      .tuple(space, fc.constantFrom(`"${name}"`, `"${name}"`, escaped(name)), space, values, space)
      .map(([before, key, gap, held, after]) => `${before}${key}${gap}:${gap}${held}${after}`);
  const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 9 }, { arbitrary: rare, weight: 1 });
  const object = (usual, rare) =>
    fc
      .tuple(...usual, fc.array(fc.oneof(member("other", value), ...usual, ...rare), { maxLength: 1 }))
      .chain((members) => fc.shuffledSubarray(members.flat(), { minLength: members.flat().length }))
      .map((members) => `{${members}}`);
  const units = fc.array(fc.oneof(fc.nat(0x7f), fc.nat(0xffff), fc.integer({ min: 0xd800, max: 0xdfff })));
  const prose = units.map((codes) => String.fromCharCode(...codes));
  const pretty = fc.jsonValue().map((held) => JSON.stringify(held, null, 2));
  const text = fc
    .oneof(
      value,
      pretty,
      nearlyJson,
      nearlyJson,
      prose,
      prose.map((words) => `{"a":"${words}"}`),
    )
    .map((held) => JSON.stringify(held));
  const textItem = object(
    [member("type", mostly(fc.constant('"text"'), value)), member("text", mostly(text, value))],
    [],
  );
  const items = mostly(fc.tuple(textItem), fc.array(fc.oneof(textItem, value), { maxLength: 3 })).map(
    (all) => `[${all}]`,
  );
  const flag = fc.constantFrom("true", "false", '"true"');
  const result = object(
    [member("content", mostly(items, value))],
    [member("isError", flag), member("structuredContent", value)],
  );
  const message = object(
    [member("id", mostly(value, nearlyJson)), member("result", mostly(result, value))],
    [],
  );
  const damaged = fc
    .tuple(message, fc.nat(), fc.nat(2), fc.constantFrom("", ",", '"', "\\", "}", "]", ":", "\0"))
    .map(
      ([line, at, cut, put]) => line.slice(0, at % line.length) + put + line.slice((at % line.length) + cut),
    );
  const anyLine = fc
    .oneof(message, message, message, damaged, prose)
    .map((line) => line.toWellFormed().replaceAll("\n", " "));
  const lines = fc.sample(anyLine, { seed: Number(process.env.SEED ?? 1), numRuns: 20_000 });

  const outputs = await linesThrough(t, lines);
  assert.equal(outputs.length, lines.length);
  let repaired = 0;
  for (const [number, line] of lines.entries()) {
    const [output, parsed] = [outputs[number], parse(line)];
    const structuredContent = expectedKey(parsed?.result);
    if (structuredContent === undefined) {
      assert.equal(output, line);
      continue;
    }
    repaired++;
    assert.deepEqual(
      JSON.parse(output),
      { ...parsed, result: { ...parsed.result, structuredContent } },
      line,
    );
    const at = line.split("").findIndex((unit, place) => unit !== output[place]);
    assert.equal(output.slice(at + output.length - line.length), line.slice(at));
  }
  assert.ok(repaired > lines.length / 5 && repaired < lines.length / 2, `${repaired} were repaired`);
});

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function expectedKey(result) {
  if (!Array.isArray(result?.content) || "structuredContent" in result || result.isError === true)
    return undefined;
  if (result.content.length === 0) return {};
  const [only, ...others] = result.content;
  if (others.length > 0 || only?.type !== "text" || typeof only.text !== "string") return undefined;
  const held = parse(only.text);
  if (held === undefined) return { text: only.text };
  return held instanceof Object && !Array.isArray(held) ? held : { result: held };
}
