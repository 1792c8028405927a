import { parseAst } from "vite";
import { expect, test } from "vitest";
import { markSources } from "./marks";

const mark = (code) => markSources(code, "/app/A.tsx", (source) => parseAst(source, { lang: "tsx" }));

test("HTML elements get their line and column, and components and other renderers' elements do not", () => {
  expect(mark("const é = '😀';\r\nconst A = () => <Card><p>Hi</p>\r\n  <mesh /></Card>;")).toBe(
    `const é = '😀';\r\nconst A = () => <Card><p data-direct-edit-source={"/app/A.tsx:2:23"}>Hi</p>\r\n  <mesh /></Card>;`,
  );
});

test.each(["const A = <p>;", 'const A = <p data-direct-edit-source="x" />;', "const text = '<p>';"])(
  "%s is left alone",
  (code) => expect(mark(code)).toBe(code),
);
