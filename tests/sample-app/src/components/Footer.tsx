import type { ReactElement } from "react";

export function Footer(): ReactElement {
  return (
    <footer className="mt-10 border-t border-line pt-5 text-sm text-muted">
      <p id="delivery">Free delivery on orders over $40.</p>
      <p className="mt-2">
        Press <kbd className="font-sans font-medium text-ink">⌘ .</kbd> or{" "}
        <kbd className="font-sans font-medium text-ink">Ctrl .</kbd>, click anything, change it, and send it
        to your agent.
      </p>
    </footer>
  );
}
