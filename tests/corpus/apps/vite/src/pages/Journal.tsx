import type { ReactNode } from "react";
import "../styles/journal.scss";
import "../styles/seasonal.scss";

export function Journal(): ReactNode {
  return (
    <div className="journal prose">
      <h1>From the gardens</h1>
      <article className="entry">
        <time className="entry__date">12 April</time>
        <h2 className="entry__title">The first flush is in</h2>
        <p>A cold March made the buds small and sweet.</p>
        <blockquote className="pull-quote">The best spring in ten years.</blockquote>
      </article>
      <article className="entry">
        <time className="entry__date">3 May</time>
        <h2 className="entry__title">Roasting over charcoal</h2>
        <p>It takes three days, and nobody sleeps much.</p>
        <span className="tag">Oolong</span>
      </article>
    </div>
  );
}
