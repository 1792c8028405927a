import { expect, test } from "vitest";
import { keepOrder, layOut, shiftAt } from "./lines";

/** `{project: {session: ids}}` */
function outline(projects: Record<string, Record<string, string[]>>) {
  return Object.entries(projects).map(([id, sessions]) => ({
    project: { id, name: id, root: null },
    sessions: Object.entries(sessions).map(([id, annotations]) => ({
      id,
      page: { origin: id, browser: null },
      annotations,
    })),
  }));
}

const open = (projects, needsYou = []) => ({ needsYou, groups: outline(projects), matches: {} });

test("what needs the user leads, a folded project keeps its heading, and so does one that only has an agent", () => {
  const project = (id) => ({ id, name: id, root: "/" });
  const options = { folded: ["shop"], agentStatuses: [{ project: project("docs") }], showsAllProjects: true };
  const shown = open({ shop: { s1: ["a"] }, blog: { s2: ["b"] } }, [{ id: "c", project: project("shop") }]);
  const keys = layOut(shown, options).lines.map(({ key }) => key);
  expect(keys).toEqual(["needs you", "c", "project shop", "project blog", "b", "project docs"]);
  expect(layOut(open({}), options).lines).toEqual([]);
});

test("a session has its own heading only beside another", () => {
  const { lines, ids } = layOut(open({ shop: { s1: ["a"], s2: ["b"] }, blog: { s3: ["c"] } }));
  expect(lines.map(({ kind }) => kind).join(" ")).toBe("project session row session row project row");
  expect(ids).toEqual(["a", "b", "c"]);
});

test("a line shifts by what arrives above it, and not by what arrives below or by leaving", () => {
  const before = layOut(open({ shop: { s1: ["a"] }, blog: { s2: ["b", "c"] } }));
  const after = layOut(open({ shop: { s1: ["a", "new"] }, blog: { s2: ["b"] } }));
  const rows = before.lines.filter(({ kind }) => kind === "row");
  expect(rows.map(({ top }) => shiftAt(top, before, after))).toEqual([0, rows[0]?.height, 0]);
});

test("the list does not follow a row that no longer needs the user", () => {
  const before = layOut(open({ shop: { s1: ["a", "b"] } }, [{ id: "c", project: { id: "shop" } }]));
  expect(shiftAt(before.lines[1].top, before, layOut(open({ shop: { s1: ["a", "b", "c"] } })))).toBe(0);
});

test("groups keep their order, and new ones go last", () => {
  const shown = outline({ shop: { s1: [], s2: [] }, blog: { s3: [] } });
  const newestFirst = outline({ docs: { s5: [] }, blog: { s3: [] }, shop: { s4: [], s2: [], s1: [] } });
  expect(keepOrder(shown, newestFirst)).toEqual(
    outline({ shop: { s1: [], s2: [], s4: [] }, blog: { s3: [] }, docs: { s5: [] } }),
  );
});
