// The list as lines of fixed heights, so that ten thousand of them need no measuring.

import type {
  AnnotationId,
  AgentStatus,
  Outline,
  PageName,
  ProjectGroup,
  ProjectId,
  ProjectName,
} from "../../api/types";

const HEIGHTS = { needsYou: 30, project: 30, session: 22, row: 48, tallRow: 66 };

type Content =
  | { kind: "needsYou"; ids: AnnotationId[] }
  | {
      kind: "project";
      project: ProjectName;
      agentStatus?: AgentStatus;
      onlyPage?: PageName;
      count: number;
      isFolded: boolean;
    }
  | { kind: "session"; page: PageName }
  | { kind: "row"; project: ProjectName; place: number; isApart: boolean; isTall: boolean };

/** A row's key is its annotation's id. */
export type Line = Content & { key: string; top: number; height: number };

export type Layout = { lines: Line[]; indexOf: Map<string, number>; ids: AnnotationId[]; height: number };

export type Options = {
  /** Rows of closed annotations have room for their outcome. */
  isClosed?: boolean;
  folded?: ProjectId[];
  agentStatuses?: AgentStatus[];
  /** Projects with an agent or a pause get their heading, though they have no row. */
  showsAllProjects?: boolean;
};

/** It has no line at all if `outline` has no annotation. */
export function layOut({ needsYou, groups }: Outline, options: Options = {}): Layout {
  const { isClosed = false, folded = [], agentStatuses = [] } = options;
  const layout: Layout = { lines: [], indexOf: new Map(), ids: [], height: 0 };
  function add(key: string, content: Content): void {
    const height = content.kind === "row" && content.isTall ? HEIGHTS.tallRow : HEIGHTS[content.kind];
    layout.indexOf.set(key, layout.lines.length);
    layout.lines.push({ ...content, key, top: layout.height, height });
    layout.height += height;
  }
  function addRow(id: AnnotationId, project: ProjectName, isApart: boolean): void {
    add(id, { kind: "row", project, place: layout.ids.length, isApart, isTall: isApart || isClosed });
    layout.ids.push(id);
  }

  if (needsYou.length > 0) add("needs you", { kind: "needsYou", ids: needsYou.map(({ id }) => id) });
  for (const { id, project } of needsYou) addRow(id, project, true);
  const hasRows = needsYou.length + groups.length > 0;
  const rowless = (hasRows && options.showsAllProjects ? agentStatuses : [])
    .filter(({ project }) => !groups.some((group) => group.project.id === project.id))
    .map(({ project }): ProjectGroup => ({ project, sessions: [] }))
    .sort((one, other) => one.project.name.localeCompare(other.project.name));
  for (const { project, sessions } of [...groups, ...rowless]) {
    const onlyPage = sessions.length === 1 ? sessions[0]?.page : undefined;
    const count = sessions.reduce((sum, { annotations }) => sum + annotations.length, 0);
    const isFolded = folded.includes(project.id);
    const own = agentStatuses.find((one) => one.project.id === project.id);
    add(`project ${project.id}`, { kind: "project", project, agentStatus: own, onlyPage, count, isFolded });
    for (const session of isFolded ? [] : sessions) {
      if (!onlyPage) add(`session ${session.id}`, { kind: "session", page: session.page });
      for (const id of session.annotations) addRow(id, project, false);
    }
  }
  return layout;
}

export function lineOf(layout: Layout, key: string | undefined): Line | undefined {
  return layout.lines[layout.indexOf.get(key ?? "") ?? -1];
}

export function isApart(line: Line | undefined): boolean {
  return line?.kind === "row" && line.isApart;
}

/** How far the line that was at `y` has moved. Zero if it has gone, or has joined or left what needs the user. */
export function shiftAt(y: number, before: Layout, after: Layout): number {
  const line = before.lines.find(({ top, height }) => y >= top && y < top + height);
  const now = lineOf(after, line?.key);
  return line && now && isApart(line) === isApart(now) ? now.top - line.top : 0;
}

/** The groups that were shown keep their order while the window is open, and new ones go last. */
export function keepOrder(shown: ProjectGroup[], outline: ProjectGroup[]): ProjectGroup[] {
  const known = shown.flatMap(({ project, sessions }) => [project.id, ...sessions.map(({ id }) => id)]);
  const rank = (id: string): number => (known.includes(id) ? known.indexOf(id) : known.length);
  return outline
    .map((group) => ({ ...group, sessions: group.sessions.toSorted((a, b) => rank(a.id) - rank(b.id)) }))
    .sort((a, b) => rank(a.project.id) - rank(b.project.id));
}
