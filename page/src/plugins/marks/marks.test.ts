// @vitest-environment node

import esbuild from "esbuild";
import { parseAst } from "vite";
import { expect, test } from "vitest";
import { compiledElements } from "./esbuild";
import { markHtml, markHtmlStrings } from "./html";
import { jsxElements, markJsx } from "./jsx";
import { Marker } from "./tags";

const parse = (code) => parseAst(code, { lang: "tsx" });
function marked(code, mark, file = "/A.tsx") {
  const marker = new Marker(code, file);
  mark(marker);
  return marker
    .result()
    .replaceAll("data-direct-edit-source", "at")
    .replace(/\nfunction __redlineUse[^]*/, "");
}
const asJsx = (code, isReact = true) =>
  marked(code, (marker) => markJsx(marker, jsxElements(parse(code)), isReact));

test("HTML elements get their line and column, and other renderers' elements do not", () => {
  expect(asJsx("const é = '😀';\r\nconst A = () => <Card><p>Hi</p>\r\n  <mesh /></Card>;", false)).toBe(
    `const é = '😀';\r\nconst A = () => <Card><p at="/A.tsx:2:23">Hi</p>\r\n  <mesh /></Card>;`,
  );
});

test("a React component's use is noted, and it gets no prop", () => {
  expect(asJsx("x=<A><B/><ui.c/></A>")).toBe(
    'x= __redlineUse(<A>{__redlineUse(<B/>, "/A.tsx:1:6")}{__redlineUse(<ui.c/>, "/A.tsx:1:10")}</A>, "/A.tsx:1:3")',
  );
  const withMacro = 'import { Trans } from "@lingui/react/macro"; <Trans>Hi <Link>you</Link></Trans>';
  expect(asJsx(withMacro)).toBe(withMacro);
});

test("esbuild's source map gives the elements that a parser does", async () => {
  const code = `/** @jsxImportSource other */\r\nconst é: Array<string> = ["😀"];
    export const A = <T,>(a: T) => <><Menu.Item<T> icon={<Icon a={1 > 0} />} {...a}>a (<B/>) {<C></C >}
      {é.map((one) => <li key={one}>{one && <D
      />}</li>)}</Menu.Item></>;`;
  const sorted = (elements) => elements.toSorted((one, other) => one.start - other.start);
  expect(sorted(await compiledElements(code, esbuild, parse))).toEqual(sorted(jsxElements(parse(code))));
});

test("in HTML only real tags are marked, and no file name can break out of the attribute", () => {
  const rest = `<!-- <p> --><script>"<p>"</script>`;
  expect(marked(`${rest}\n<a title="<p>">`, (marker) => markHtml(marker), '/{a}"b.html')).toBe(
    `${rest}\n<a at="/&#123;a&#125;&#34;b.html:2:1" title="<p>">`,
  );
});

test("a string is marked only where it goes into the page", () => {
  const code = "a = `<p>`; e.innerHTML = `<p>${a <b ? `<i>` : ''}`";
  expect(marked(code, (marker) => markHtmlStrings(marker, parse(code)))).toBe(
    'a = `<p>`; e.innerHTML = `<p at="/A.tsx:1:27">${a <b ? `<i at="/A.tsx:1:40">` : \'\'}`',
  );
});
