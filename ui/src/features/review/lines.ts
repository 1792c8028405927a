// The list as lines of fixed heights, so that ten thousand of them need no measuring.

import type { AnnotationId, PageName, ProjectGroup, ProjectName } from "../../api/types";

const HEIGHTS = { project: 28, session: 22, row: 46 };

type Content =
  | { kind: "project"; project: ProjectName; onlyPage?: PageName }
  | { kind: "session"; page: PageName }
  | { kind: "row"; project: ProjectName; place: number };

/** A row's key is its annotation's id. */
export type Line = Content & { key: string; top: number; height: number };

export type Layout = { lines: Line[]; indexOf: Map<string, number>; ids: AnnotationId[]; height: number };

export function layOut(outline: ProjectGroup[]): Layout {
  const layout: Layout = { lines: [], indexOf: new Map(), ids: [], height: 0 };
  function add(key: string, content: Content): void {
    layout.indexOf.set(key, layout.lines.length);
    layout.lines.push({ ...content, key, top: layout.height, height: HEIGHTS[content.kind] });
    layout.height += HEIGHTS[content.kind];
  }
  for (const { project, sessions } of outline) {
    const onlyPage = sessions.length === 1 ? sessions[0]?.page : undefined;
    add(`project ${project.id}`, { kind: "project", project, onlyPage });
    for (const session of sessions) {
      if (!onlyPage) add(`session ${session.id}`, { kind: "session", page: session.page });
      for (const id of session.annotations) add(id, { kind: "row", project, place: layout.ids.push(id) - 1 });
    }
  }
  return layout;
}

export function lineOf(layout: Layout, key: string | undefined): Line | undefined {
  return layout.lines[layout.indexOf.get(key ?? "") ?? -1];
}

/** How far the line that was at `y` has moved. Zero if it has gone. */
export function shiftAt(y: number, before: Layout, after: Layout): number {
  const line = before.lines.find(({ top, height }) => y >= top && y < top + height);
  return line ? (lineOf(after, line.key) ?? line).top - line.top : 0;
}

/** The groups that were shown keep their order while the window is open, and new ones go last. */
export function keepOrder(shown: ProjectGroup[], outline: ProjectGroup[]): ProjectGroup[] {
  const known = shown.flatMap(({ project, sessions }) => [project.id, ...sessions.map(({ id }) => id)]);
  const rank = (id: string): number => (known.includes(id) ? known.indexOf(id) : known.length);
  return outline
    .map((group) => ({ ...group, sessions: group.sessions.toSorted((a, b) => rank(a.id) - rank(b.id)) }))
    .sort((a, b) => rank(a.project.id) - rank(b.project.id));
}
