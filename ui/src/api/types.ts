// Generated from the broker's model by `UPDATE_TYPES=1 cargo test -p redline-broker`.

export type Anchor = { name: string, selector: string | null, source: Location | null, };

export type AnnotationId = string;

export type Author = "user" | "agent";

export type Classification = "existing_layout_move" | "layout_refactor";

export type Confidence = "high" | "medium" | "low";

export type Details = { element: Element, reactStack: Array<Frame>, changes: Array<StyleChange>, textChange: TextChange | null, moveIntent: MoveIntent | null, movePlan?: MovePlan, deleted?: boolean, exportMarkdown: string, commentText?: string, 
/**
 * What was said after the opening comment.
 */
thread: Array<Message>, history: Array<Step>, follows?: AnnotationId, supersededBy?: AnnotationId, 
/**
 * When the overlay last sent it again after it was closed.
 */
sentAgainAt?: Time, extra?: { [key in string]: JsonValue }, 
/**
 * The fields that were cut to fit a tool's answer.
 */
truncated?: Array<string>, id: AnnotationId, type: Kind, status: Status, sessionId: SessionId, createdAt: Time, 
/**
 * One line that a simple edit can be applied from.
 */
summary: string, source: Source | null, scope?: Scope, callSite?: string, claimedBy?: string, };

export type Element = { tagName: string, id: string | null, classList: Array<string>, domSelector: string, targetHtml: string, textPreview: string, };

export type Frame = { name: string, file?: string, line?: number, column?: number, };

export type InteractionMode = "free" | "reorder" | "position";

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

export type Kind = "edit" | "comment";

export type LayoutPrescription = { recommendedSystem: string, intentPatterns: Array<string>, refactorSteps: Array<string>, styleSteps: Array<string>, itemSteps: Array<string>, };

export type List = { project: ProjectName, annotations: Array<Summary>, nextCursor?: string, related?: Array<Related>, hint?: string, };

export type Location = { file: string, line?: number, column?: number, };

export type Message = { author: Author, text: string, at: Time, };

export type MoveIntent = { operationId: string, classification: Classification, interactionMode: InteractionMode, subject: Anchor, from: Place, to: Place, visualDelta?: VisualDelta, layoutPrescription?: LayoutPrescription, confidence: Confidence, reasons: Array<string>, };

export type MovePlan = { operations: Array<MoveIntent>, affectedContainers: Array<Anchor>, orderingConstraints: Array<string>, notes: Array<string>, };

export type Outcome = { 
/**
 * True when none failed.
 */
ok: boolean, results: Array<OutcomeItem>, };

export type OutcomeItem = { id: string, 
/**
 * Null when the id is unknown, or another project's.
 */
status: Status | null, changed: boolean, claimedBy?: string, error?: string, };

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

export type ProjectId = string;

export type ProjectName = { id: ProjectId, name: string, 
/**
 * Null for an unlinked project.
 */
root: string | null, };

export type ProjectOverview = { open: number, sessions: Array<SessionOverview>, id: ProjectId, name: string, 
/**
 * Null for an unlinked project.
 */
root: string | null, };

export type Projects = { projects: Array<ProjectOverview>, };

export type Related = { projectId: ProjectId, root: string, open: number, };

export type Scope = "instance" | "component";

export type SessionId = string;

export type SessionOverview = { id: SessionId, origin: string, lastSeenAt: Time, };

export type Source = { 
/**
 * Relative to the project's root when the file is there, otherwise as sent.
 */
fileName: string, lineNumber: number | null, columnNumber: number | null, };

export type Status = "pending" | "acknowledged" | "resolved" | "dismissed";

export type Step = { status: Status, at: Time, 
/**
 * `user`, `redline`, or the name of an agent's client.
 */
by: string, note?: string, };

export type StyleChange = { cssProperty: string, cssValue: string, tailwindClass: string, };

export type Summary = { id: AnnotationId, type: Kind, status: Status, sessionId: SessionId, createdAt: Time, 
/**
 * One line that a simple edit can be applied from.
 */
summary: string, source: Source | null, scope?: Scope, callSite?: string, claimedBy?: string, };

export type TextChange = { originalText: string, newText: string, };

export type Time = string;

export type VisualDelta = { x: number, y: number, };
