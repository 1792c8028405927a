export const STYLES = `
  :host { all: initial !important; position: fixed !important; inset: auto auto 16px 28px !important; z-index: 2147483647 !important; pointer-events: none !important }
  :host([data-place=raised]) { bottom: 68px !important }
  :host([data-place=top]) { inset: 28px auto auto 28px !important }
  :host([data-place=top]) .panel { order: 1 }
  @media print { :host { display: none !important } }
  * { box-sizing: border-box; margin: 0; font: inherit; color: inherit }
  .redline { --back: #fff; --faint: #5f5f66; --line: #00000020; --well: #0000000d; display: grid; justify-items: start; gap: 8px; color: #1c1c1f; font: 13px/18px system-ui, Inter, sans-serif }
  .redline.dark { --back: #29292c; --faint: #b0b0b8; --line: #ffffff2e; --well: #ffffff14; color: #f2f2f4 }
  .pill, .panel { border: 0; background: var(--back); box-shadow: 0 0 0 1px var(--line), 0 3px 12px #0003; pointer-events: auto }
  .pill { display: flex; align-items: center; height: 28px; padding: 0 10px; border-radius: 14px; font-weight: 500; cursor: pointer }
  i { width: 8px; height: 8px; border-radius: 50%; background: var(--tone, #8e8e96) }
  .label { max-width: 70vw; padding: 0 2px 0 8px; overflow: hidden; white-space: nowrap }
  .calm[aria-expanded=false]:not(:hover, :focus-visible) .label { animation: shrink .25s 6s forwards }
  [data-state=waiting], [data-state=doubtful], [data-state=paused] { --tone: #e59400 }
  [data-state=working] { --tone: #2b82f6 }
  [data-state=working] i { animation: pulse .8s infinite alternate }
  [data-state=applied], [data-state=listening] { --tone: #23a64f }
  [data-state=offline] { --tone: #e5333f }
  [data-state=question] { --tone: #fff; background: #0a63da; color: #fff }
  .panel { width: min(320px, 100vw - 44px); max-height: 60vh; padding: 2px 12px; overflow: auto; border-radius: 12px; overflow-wrap: anywhere }
  section, form { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 4px 6px; padding: 10px 0 }
  section + section, form + form, div:not(:empty) + div > :first-child { border-top: 1px solid var(--line) }
  p { grid-column: 1 / -1; white-space: pre-wrap; unicode-bidi: plaintext }
  p:empty { display: none }
  .about { overflow: hidden; color: var(--faint); font-size: 12px; text-overflow: ellipsis; white-space: nowrap }
  input, .panel button { height: 28px; margin-top: 4px; padding: 0 10px; border: 0; border-radius: 7px; background: var(--well) }
  ::placeholder { color: var(--faint) }
  .panel button { justify-self: start; background: #0a63da; color: #fff; font-weight: 500; cursor: pointer }
  :focus-visible { outline: 2px solid #2b82f6; outline-offset: 1px }
  @keyframes shrink { from { max-width: 240px } to { max-width: 0; padding: 0 } }
  @keyframes pulse { to { opacity: .35 } }
  @media (prefers-reduced-motion: reduce) { * { animation-duration: 0s !important } }
`;
