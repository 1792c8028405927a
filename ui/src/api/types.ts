// Generated from the broker's model by `UPDATE_TYPES=1 cargo test -p redline-broker`.

export type Activity = { 
/**
 * Equal parts of the period, oldest first.
 */
bars: Array<Bar>, 
/**
 * The most called first.
 */
tools: Array<ToolFigures>, 
/**
 * Newest first.
 */
recent: Array<ToolCall>, };

export type AgentState = "working" | "woken" | "listening" | "idle" | "absent";

export type AgentStatus = { project: ProjectName, open: number, 
/**
 * How many of those agents have left undone. They wait for the user.
 */
stuck: number, 
/**
 * Questions, failures, refusals and stuck work that the user has not seen.
 */
needsYou: number, paused: boolean, state: AgentState, 
/**
 * The name of the agent that `state` is about.
 */
agent: string | null, 
/**
 * The newest first.
 */
listeners: Array<ListenerChoice>, };

export type Anchor = { name: string, selector: string | null, source: Location | null, };

export type AnnotationId = string;

export type Area = { x: number, y: number, width: number, height: number, };

export type Author = "user" | "agent";

export type Background = { resolution: Resolution | null, 
/**
 * The latest ones, from the opening comment on.
 */
messages: Array<ShownMessage>, 
/**
 * What the code gave the element, by property.
 */
before: { [key in string]: string }, selection: Array<Selected>, };

export type Bar = { from: Time, calls: number, errors: number, };

export type Block = { 
/**
 * The bullet or the number of a list's item.
 */
marker: string | null, spans: Array<Span>, };

export type CallOutcome = "ok" | "error" | "cancelled";

export type Change = { topic: Topic, 
/**
 * A style's property.
 */
property: string | null, before: string | null, asked: string, };

export type Classification = "existing_layout_move" | "layout_refactor";

export type ColorScheme = "light" | "dark";

export type Confidence = "high" | "medium" | "low";

export type ConnectedAgent = { name: string, project: string | null, 
/**
 * It holds a claim.
 */
working: boolean, };

export type Correction = "askAgain" | "onlyThisOne" | "allOfThem" | "undo";

export type Details = { element: Element, reactStack: Array<Frame>, changes: Array<StyleChange>, textChange: TextChange | null, moveIntent: MoveIntent | null, movePlan?: MovePlan, deleted?: boolean, exportMarkdown: string, page?: Page, commentText?: string, 
/**
 * What was said after the opening comment.
 */
thread: Array<Message>, history: Array<Step>, follows?: AnnotationId, supersededBy?: AnnotationId, undoes?: Undoes, sourceContext?: SourceContext, callSiteContext?: SourceContext, textContext?: SourceContext, evidence?: Evidence, 
/**
 * When the overlay last sent it again after it was closed.
 */
sentAgainAt?: Time, extra?: { [key in string]: JsonValue }, 
/**
 * The user has paused its project, so it cannot be claimed.
 */
paused?: boolean, 
/**
 * The fields that were cut to fit a tool's answer.
 */
truncated?: Array<string>, id: AnnotationId, type: Kind, status: Status, sessionId: SessionId, createdAt: Time, 
/**
 * One line that a simple edit can be applied from.
 */
summary: string, source: Source | null, scope?: Scope, callSite?: string, 
/**
 * How many elements of the page come from the line in `source`.
 */
instances?: number, textSource?: TextSource, claimedBy?: string, 
/**
 * Agents have left it undone, and it waits for the user.
 */
stuck?: boolean, 
/**
 * What get_edit_images has of it.
 */
pictures?: Array<PictureRole>, };

export type Element = { tagName: string, id: string | null, classList: Array<string>, domSelector: string, targetHtml: string, textPreview: string, };

export type Evidence = { verdict: Verdict, files: Array<string>, missing: Array<string>, 
/**
 * Why some of it could not be judged.
 */
note?: string, 
/**
 * These three are absent from verdicts of releases that read the source, and from an answer that is cut.
 */
observed?: Array<Observed>, alsoChanged?: number, errors?: Array<string>, 
/**
 * How many elements looked like it before, and lack the change. Absent if none.
 */
alikeUnchanged?: number, };

export type FileDiff = { file: string, 
/**
 * In the unified format, without the files' header.
 */
hunks: string, };

export type Frame = { name: string, file?: string, line?: number, column?: number, };

export type InteractionMode = "free" | "reorder" | "position";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Kind = "edit" | "comment";

export type LayoutPrescription = { recommendedSystem: string, intentPatterns: Array<string>, refactorSteps: Array<string>, styleSteps: Array<string>, itemSteps: Array<string>, };

export type ListenerChoice = { id: string, name: string, pid: number, picked: boolean, };

export type Located = "exact" | "adjusted" | "unverified";

export type Location = { file: string, line?: number, column?: number, };

export type Message = { author: Author, text: string, at: Time, 
/**
 * An agent's message that waits for no answer.
 */
isNote?: boolean, attachments?: Array<number>, };

export type MoveIntent = { operationId: string, classification: Classification, interactionMode: InteractionMode, subject: Anchor, from: Place, to: Place, visualDelta?: VisualDelta, layoutPrescription?: LayoutPrescription, confidence: Confidence, reasons: Array<string>, };

export type MovePlan = { operations: Array<MoveIntent>, affectedContainers: Array<Anchor>, orderingConstraints: Array<string>, notes: Array<string>, };

export type NeedsYou = { id: AnnotationId, project: ProjectName, isOpen: boolean, };

export type Observed = { property: string, asked: string, 
/**
 * Null if no page was connected when the edit arrived.
 */
before: string | null, now: string, };

export type Outline = { 
/**
 * Only in the list of open ones, whose groups leave these out.
 */
needsYou: Array<NeedsYou>, groups: Array<ProjectGroup>, 
/**
 * For a search, how many it finds in each list.
 */
matches: { [key in StatusFilter]?: number }, };

export type Overview = { 
/**
 * Those that are open, or that need the user.
 */
unfinished: number, needsYou: number, lastPage: PageName | null, agents: Array<ConnectedAgent>, 
/**
 * Only the active ones.
 */
projects: Array<AgentStatus>, unlinked: Array<UnlinkedPage>, refused: Array<RefusedPage>, allowed: Array<string>, };

export type Page = { path: string, viewport: Viewport, colorScheme: ColorScheme, };

export type PageName = { origin: string, browser: string | null, };

export type Period = "hour" | "day" | "month";

export type Picture = { id: number, role: PictureRole, shape: Shape, };

export type PictureData = { mediaType: string, base64: string, };

export type PictureRole = "before" | "asked" | "after" | "attachment";

export type Place = { parent: Anchor, placement: Placement, };

export type Placement = { 
/**
 * The sibling that precedes the element.
 */
before: Anchor | null, 
/**
 * The sibling that follows the element.
 */
after: Anchor | null, description: string, };

export type ProjectGroup = { project: ProjectName, sessions: Array<SessionGroup>, };

export type ProjectId = string;

export type ProjectName = { id: ProjectId, name: string, 
/**
 * Null for an unlinked project.
 */
root: string | null, };

export type RefusedPage = { origin: string, 
/**
 * False for a file or a sandboxed frame, which has no origin to allow.
 */
canAllow: boolean, };

export type Resolution = { message: string | null, evidence: Evidence, diffs: Array<FileDiff>, };

export type Row = { id: AnnotationId, projectId: ProjectId, status: Status, state: RowState, 
/**
 * The state in words.
 */
headline: string, tone: Tone, 
/**
 * Until the user acts on it or marks it seen.
 */
needsYou: boolean, createdAt: Time, 
/**
 * What the element reads, or is called.
 */
label: string, 
/**
 * The nearest component, or else the element's tag.
 */
component: string, 
/**
 * The first few, the weightiest first. Never empty.
 */
changes: Array<Change>, isUndo: boolean, source: Source | null, 
/**
 * The name of the agent that works on it, or that closed it.
 */
agent: string | null, 
/**
 * That agent's latest words, or its open question.
 */
words: string | null, 
/**
 * What has gone wrong, or why it was not checked.
 */
reason: string | null, corrections: Array<Correction>, 
/**
 * What the page has captured, in the order before, asked, after.
 */
pictures: Array<Picture>, };

export type RowState = "question" | "failed" | "partial" | "unchanged" | "refused" | "stuck" | "sentAgain" | "misplaced" | "checking" | "working" | "held" | "waiting" | "unchecked" | "applied" | "undoAsked" | "resolved" | "dismissed" | "superseded";

export type Scope = "instance" | "component";

export type Selected = { component: string, text: string, };

export type SessionGroup = { id: SessionId, page: PageName, annotations: Array<AnnotationId>, };

export type SessionId = string;

export type Shape = { width: number, height: number, 
/**
 * Where the element is.
 */
focus: Area, };

export type ShownMessage = { author: Author, at: Time, blocks: Array<Block>, attachments: Array<number>, };

export type Source = { 
/**
 * Relative to the project's root when the file is there, otherwise as sent.
 */
fileName: string, lineNumber: number | null, columnNumber: number | null, };

export type SourceContext = { fileName: string, startLine: number, text: string, located: Located, };

export type Span = { style: SpanStyle, text: string, };

export type SpanStyle = "span" | "strong" | "em" | "code";

export type Status = "pending" | "acknowledged" | "resolved" | "dismissed";

export type StatusFilter = "open" | "resolved" | "dismissed";

export type Step = { status: Status, at: Time, 
/**
 * `user`, `redline`, or the name of an agent's client.
 */
by: string, note?: string, };

export type StyleChange = { cssProperty: string, cssValue: string, tailwindClass: string, 
/**
 * The project's own name for the value.
 */
token?: string, };

export type TextChange = { originalText: string, newText: string, };

export type TextSource = { fileName: string, lineNumber: number, key?: string, };

export type Time = string;

export type Tone = "question" | "bad" | "warning" | "busy" | "plain" | "good";

export type ToolCall = { 
/**
 * When it ended.
 */
time: Time, server: string, client: string, tool: string, durationMs: number, outcome: CallOutcome, };

export type ToolFigures = { server: string, tool: string, calls: number, errors: number, p50Ms: number, p95Ms: number, };

export type Topic = "comment" | "deletion" | "move" | "text" | "style" | "selection";

export type Undoes = { id: AnnotationId, 
/**
 * All that changed between its arrival and its resolution, which may hold other edits' work.
 */
diffs: Array<FileDiff>, };

export type UnlinkedPage = { origin: string, because: string, open: number, };

export type Verdict = "matched" | "partial" | "not_found" | "unknown";

export type Viewport = { width: number, height: number, };

export type VisualDelta = { x: number, y: number, };
