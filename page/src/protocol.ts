// Generated from the broker's model by `UPDATE_TYPES=1 cargo test -p redline-broker`.

export type AgentState = "working" | "woken" | "listening" | "idle" | "absent";

export type AnnotationId = string;

export type Area = { x: number, y: number, width: number, height: number, };

export type Author = "user" | "agent";

export type Block = { 
/**
 * The bullet or the number of a list's item.
 */
marker: string | null, spans: Array<Span>, };

export type Capture = { id: AnnotationId, role: PictureRole, 
/**
 * For `after`, the number of the check that it was taken in.
 */
check: number | null, shape: Shape, data: PictureData, };

export type Change = { topic: Topic, 
/**
 * A style's property.
 */
property: string | null, before: string | null, asked: string, };

export type Check = { number: number, edit: Edit, pin: Pin | null, 
/**
 * `None` if no source file was saved since the edit arrived.
 */
savedMsAgo: number | null, 
/**
 * No agent waits for it, or another page has tried.
 */
isLate: boolean, awaitsMerge: boolean, 
/**
 * Elements with edits of their own, which do not count as changed by this one.
 */
others: Array<Locator>, };

export type CheckAnswer = { pageId: string, number: number, finding: Finding, 
/**
 * Those that the page did not have when the edit arrived.
 */
errors: Array<string>, 
/**
 * The overlay had kept the edit, and the page has made it forget that.
 */
isForgotten: boolean, };

export type ColorScheme = "light" | "dark";

export type Correction = "askAgain" | "onlyThisOne" | "allOfThem" | "undo";

export type Destination = { parent: string, previous: string | null, next: string | null, 
/**
 * For an element that keeps its neighbours, and was dragged by this much.
 */
shift: VisualDelta | null, };

export type Edit = { id: AnnotationId, tag: string, selector: string, classes: Array<string>, 
/**
 * Cut with `...` when long. After a text edit it is the new text.
 */
textPreview: string, page: Page | null, 
/**
 * Each property with its value.
 */
styles: Array<[string, string]>, text: TextChange | null, destination: Destination | null, deleted: boolean, restored: boolean, };

export type Finding = { "is": "measured", readings: Array<Reading>, alsoChanged: number, alikeUnchanged: number, } | { "is": "lost" } | { "is": "broken" } | { "is": "unable", obstacle: Obstacle, };

export type Location = { file: string, line?: number, column?: number, };

export type Locator = { tag: string, 
/**
 * Attributes that name it, such as `id` and `href`.
 */
names: { [key in string]: string }, 
/**
 * Its source mark, `file:line:column`.
 */
mark: string, classes: Array<string>, 
/**
 * Any of these is its text.
 */
texts: Array<string>, 
/**
 * The words next to it.
 */
context: Array<string>, 
/**
 * From the body down: each step's tag, its place among siblings of that tag, and their number.
 */
path: Array<[string, number, number]>, 
/**
 * Its place among the page's elements of its kind, and their number.
 */
ordinal: [number, number], 
/**
 * How well the most similar other element fitted these signs.
 */
rival: number, 
/**
 * The attributes that say whether it and its ancestors are selected, open or checked.
 */
state: string, 
/**
 * It was there before the user clicked or typed, so a fresh load has it too.
 */
isFromLoad: boolean, isVisible: boolean, };

export type Neighbours = { parent: Locator | null, previous: Locator | null, next: Locator | null, };

export type Obstacle = "notShown" | "ambiguous" | "serverDown" | "notUpdated" | "notLoaded";

export type Page = { path: string, viewport: Viewport, colorScheme: ColorScheme, };

export type PageAction = { "is": "reply", message: string, attachments: Array<PictureData>, } | { "is": "correct", correction: Correction, } | { "is": "markSeen" } | { "is": "withdraw" } | { "is": "forget" };

export type PageMessage = PageState | Task;

export type PageRequest = { id: AnnotationId, action: PageAction, };

export type PageRow = { row: Row, 
/**
 * The latest few.
 */
messages: Array<ShownMessage>, locator: Locator | null, path: string | null, isFromClosedTab: boolean, };

export type PageState = { isLinked: boolean, isPaused: boolean, agent: AgentState, prompt: string, 
/**
 * What is open, what needs the user, and the latest outcomes.
 */
counts: { [key in RowState]?: number }, needsYou: boolean, 
/**
 * When an agent last closed one.
 */
closedAt: Time | null, 
/**
 * It changes when the rows do.
 */
revision: string, };

export type Picture = { id: number, role: PictureRole, shape: Shape, };

export type PictureData = { mediaType: string, base64: string, };

export type PictureRole = "before" | "asked" | "after" | "attachment";

export type Pin = { target: Locator, 
/**
 * Its first line of text, or what a screen reader calls it.
 */
label: string | null, parent: Locator | null, 
/**
 * Its neighbours as the user saw them. For a move they are those at the new place.
 */
previous: Locator | null, next: Locator | null, 
/**
 * For a move, those at the old place.
 */
formerPlace: Neighbours | null, 
/**
 * For a move, the new place in words.
 */
askedPlace: string | null, 
/**
 * Its left and top within its parent, without the preview.
 */
offset: [number, number], 
/**
 * What the code gave it, for each property that was asked for.
 */
before: { [key in string]: string }, 
/**
 * For each property and each kind of element: how many had the asked value, and how many did not.
 */
census: { [key in string]: { [key in string]: [number, number] } }, scene: Scene, 
/**
 * Hashes of the errors that the page had already.
 */
errors: Array<number>, 
/**
 * The page was loaded at this address and watched from its start, so a fresh load has no other errors.
 */
knowsAllErrors: boolean, };

export type PinAnswer = { id: AnnotationId, 
/**
 * `None` if the page does not have the element.
 */
pin: Pin | null, trail?: Trail, };

export type ProjectId = string;

export type Reading = { property: string, asked: string, now: string, isMet: boolean, };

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

export type Scene = { page: Page, 
/**
 * A hash of the query and the fragment, which may hold a secret and stay in the browser.
 */
queryHash: number, prefersDark: boolean, 
/**
 * The root element's attributes that choose the theme.
 */
rootAttributes: { [key in string]: string }, 
/**
 * The entries of `localStorage` that choose the theme or the language.
 */
preferences: { [key in string]: string }, };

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

export type Span = { style: SpanStyle, text: string, };

export type SpanStyle = "span" | "strong" | "em" | "code";

export type Status = "pending" | "acknowledged" | "resolved" | "dismissed";

export type Task = { "task": "pin", edit: Edit, wantsPictures: boolean, } | { "task": "check", checks: Array<Check>, 
/**
 * The edits of this page's session that are still open, whose previews must stay.
 */
open: Array<AnnotationId>, wantsPictures: boolean, };

export type TextChange = { originalText: string, newText: string, };

export type Time = string;

export type Tone = "question" | "bad" | "warning" | "busy" | "plain" | "good";

export type Topic = "comment" | "deletion" | "move" | "text" | "style" | "selection";

export type Trail = { mark: Location | null, 
/**
 * Where the components that made the element are used, innermost first.
 */
uses: Array<Location>, 
/**
 * The marks of its ancestors, the nearest first.
 */
around: Array<Location>, 
/**
 * The names of the server's components that made it, which the overlay does not see.
 */
serverComponents: Array<string>, 
/**
 * How many elements of the page come from the same line.
 */
instances: number | null, language: string, 
/**
 * Its first lines of text.
 */
ownTexts: Array<string>, 
/**
 * Some of the page's other texts, which show its language.
 */
texts: Array<string>, };

export type Viewport = { width: number, height: number, };

export type VisualDelta = { x: number, y: number, };
