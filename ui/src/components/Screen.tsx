import { ChevronLeft } from "lucide-react";
import type { ReactNode } from "react";
import { useIntents } from "../features/keys/useIntents";
import "./components.css";

type Props = {
  title: ReactNode;
  aside?: ReactNode;
  /** Stays in view below the scrolling part. */
  bar?: ReactNode;
  onBack: () => void;
  children: ReactNode;
};

/** Takes the focus unless something in it has, so that keys scroll it and a screen reader starts there. */
function takeFocus(element: HTMLElement | null): void {
  if (!element?.contains(document.activeElement)) element?.focus();
}

/** A page that covers the list until Back or Esc. */
export function Screen({ title, aside, bar, onBack, children }: Props): ReactNode {
  useIntents({ back: onBack });
  return (
    <>
      <header className="screen-header across">
        <button className="plain-button" aria-label="Back" title="Back (Esc)" onClick={onBack}>
          <ChevronLeft size={16} />
        </button>
        <h1 id="screen-title" className="across grow">
          <span className="one-line" dir="auto">
            {title}
          </span>
        </h1>
        {aside}
      </header>
      <main className="scroller" aria-labelledby="screen-title" tabIndex={0} ref={takeFocus}>
        {children}
      </main>
      {bar}
    </>
  );
}
