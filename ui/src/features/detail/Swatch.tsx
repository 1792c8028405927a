import type { ReactNode } from "react";

/** Nothing unless `value` is a colour. */
export function Swatch({ value }: { value: string }): ReactNode {
  // These would show the popover's own colours and not the page's.
  const dependsOnPage = /\b(var|env|attr|if|currentcolor|inherit|initial|unset|revert)\b/i.test(value);
  if (dependsOnPage || !CSS.supports("color", value)) return null;
  return <span className="swatch" style={{ color: value }} />;
}
