export const STYLES = `
  :host { all: initial !important; position: fixed !important; z-index: 2147483647 !important }
  @media print { :host { display: none !important } }
  * { box-sizing: border-box; margin: 0; font: inherit; color: inherit }
  [hidden], .problem:empty, .previews:empty, .help:empty, .replying .start-reply { display: none !important }

  .redline { --back: #fff; --faint: #5f5f66; --line: #0000001c; --well: #0000000d; --accent: #0a63da; --link: #0a5dcc; --bad: #bd1c29; --warning: #8f5400; --good: #16702f; position: fixed; left: 16px; bottom: var(--distance); display: flex; flex-direction: column-reverse; align-items: flex-start; gap: 8px; color: #1c1c1f; color-scheme: light; font: 13px/18px system-ui, Inter, sans-serif; direction: ltr; pointer-events: none }
  .redline.dark { --back: #29292c; --faint: #b0b0b8; --line: #ffffff24; --well: #ffffff14; --link: #7db8ff; --bad: #ff9497; --warning: #f7bd55; --good: #63d98a; color: #f2f2f4; color-scheme: dark }
  [data-corner^=top] { top: var(--distance); bottom: auto; flex-direction: column }
  [data-corner$=right] { right: 16px; left: auto; align-items: flex-end }
  .pill, .panel { border: 0; background: var(--back); box-shadow: 0 0 0 1px var(--line), 0 4px 16px #0003; pointer-events: auto }

  .pill { display: flex; flex: none; align-items: center; height: 28px; padding: 0 10px; border-radius: 14px; font-weight: 500; cursor: pointer; touch-action: none; -webkit-user-select: none; user-select: none }
  .pill i { flex: none; width: 8px; height: 8px; border-radius: 50%; background: var(--dot, #8e8e96) }
  .label { max-width: calc(100vw - 64px); padding: 0 2px 0 8px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
  .calm[aria-expanded=false]:not(:hover, :focus-visible) .label { animation: shrink .25s 6s forwards }
  [data-tone=waiting], [data-tone=warning] { --dot: #e59400; --ink: var(--warning) }
  [data-tone=busy], [data-tone=listening], [data-tone=question] { --dot: #2b82f6; --ink: var(--link) }
  [data-tone=good] { --dot: #23a64f; --ink: var(--good) }
  [data-tone=bad] { --dot: #e5333f; --ink: var(--bad) }
  .pill[data-tone=busy] i { animation: pulse .8s infinite alternate }
  .pill[data-tone=question] { --dot: #fff; background: var(--accent); color: #fff }

  .panel { display: flex; flex-direction: column; width: min(360px, 100vw - 32px); max-height: min(560px, 100vh - var(--distance) - 52px); overflow: hidden; border-radius: 12px; outline: 0; overflow-wrap: anywhere }
  .loading { animation: wait .3s }
  .help, .foot { display: flex; flex: none; align-items: center; justify-content: space-between; gap: 10px; padding: 10px 14px }
  .foot { padding: 4px 6px 4px 14px; border-top: 1px solid var(--line) }
  .help:not(:empty) + .rows:not(:empty) { border-top: 1px solid var(--line) }
  .rows { overflow: hidden auto; overscroll-behavior: contain; scrollbar-width: thin }
  .heading { padding: 10px 14px 2px; color: var(--faint); font-size: 11px; font-weight: 600 }
  .row + .heading { margin-top: 4px; border-top: 1px solid var(--line) }
  .row, .facts { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px }
  .row { margin: 0 5px; padding: 7px 9px; border-radius: 8px; outline: 0 }
  .row:last-child { margin-bottom: 5px }
  .row:hover { background: color-mix(in srgb, var(--well) 60%, transparent) }
  .head { display: flex; align-items: center; gap: 6px; cursor: pointer }
  .head b, .tag, .change { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap }
  .head b, strong { font-weight: 600 }
  .tag { flex: none; max-width: 55%; margin-left: auto; color: var(--ink, var(--faint)); font-size: 12px; font-weight: 500 }
  .badge { flex: none; padding: 0 5px; border-radius: 4px; background: var(--well); font-size: 11px; font-weight: 500 }
  .change, .faint, .reason, .problem { font-size: 12px }
  .faint { color: var(--faint) }
  .reason { color: var(--ink, var(--faint)) }
  .problem { grid-column: 1 / -1; color: var(--bad) }
  .message { display: grid; gap: 3px; justify-self: start; max-width: 100%; margin-top: 3px; padding: 5px 9px; border-radius: 9px; background: var(--well); white-space: pre-wrap }
  .message.user { justify-self: end; background: #2b82f624 }
  em { font-style: italic }
  code { font: 12px ui-monospace, monospace }

  .buttons { display: flex; flex-wrap: wrap; gap: 6px; margin-top: 4px }
  .panel button { flex: none; height: 24px; padding: 0 9px; border: 0; border-radius: 6px; background: var(--well); font-size: 12px; font-weight: 500; cursor: pointer }
  .panel button:hover { filter: contrast(.85) }
  .panel .primary { background: var(--accent); color: #fff }
  .panel .quiet { margin-left: auto; background: none; color: var(--faint) }
  .panel button:disabled { opacity: .45; cursor: default }
  .compact { grid-template-columns: minmax(0, 1fr) auto; gap: 1px 8px }
  .compact .facts { display: contents }
  .compact :is(.facts > :not(:last-child), .reply), .compact.replying .facts > * { grid-column: 1 / -1 }
  .compact .message { margin: 0; padding: 0; background: none; color: var(--faint); font-size: 12px }
  .compact .message.user { justify-self: start }
  .compact .message > :first-child::before { content: "Agent: "; font-weight: 600 }
  .compact .message.user > :first-child::before { content: "You: " }
  .compact .buttons { align-self: end; justify-content: end; gap: 0; max-width: 200px; margin: -1px -5px -1px 0 }
  .compact .buttons button { height: 20px; padding: 0 5px; background: none; color: var(--link) }
  .compact .buttons button:hover { background: var(--well) }
  .compact.replying .buttons { grid-column: 1 / -1; justify-self: end }
  .reply { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-items: end; gap: 6px; margin-top: 4px }
  .panel .reply > button { height: 28px }
  textarea { max-height: 120px; padding: 5px 9px; border: 0; border-radius: 7px; background: none; box-shadow: inset 0 0 0 1px var(--line); resize: none }
  ::placeholder { color: var(--faint) }
  .previews { display: flex; grid-column: 1 / -1; gap: 6px }
  .panel .previews button { position: relative; height: 40px; padding: 0; overflow: hidden; box-shadow: 0 0 0 1px var(--line) }
  .previews button::after { content: "×"; position: absolute; top: 2px; right: 2px; width: 14px; border-radius: 7px; background: #000a; color: #fff; line-height: 14px }
  canvas { display: block; width: 60px; height: 40px; object-fit: cover }
  :is(button, textarea):focus-visible { outline: 2px solid #2b82f6; outline-offset: 1px }
  textarea:focus-visible { outline-offset: -1px !important }

  .outline { position: fixed; border-radius: 3px; outline: 2px solid #2b82f6; outline-offset: 3px; background: #2b82f61a; pointer-events: none }
  @keyframes shrink { from { max-width: 240px } to { max-width: 0; padding: 0 } }
  @keyframes pulse { to { opacity: .35 } }
  @keyframes wait { from, to { opacity: 0 } }
  @media (prefers-reduced-motion: reduce) { .label, i { animation-duration: 0s !important } }
`;
