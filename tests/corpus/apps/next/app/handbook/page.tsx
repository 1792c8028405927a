import type { ReactNode } from "react";
import styles from "./page.module.scss";

// Outside the club's layout, so Tailwind is not loaded here.
export default function HandbookPage(): ReactNode {
  return (
    <article className={styles.handbook}>
      <h1>Handbook</h1>
      <aside className={styles.warning}>Turn back if the cloud comes down.</aside>
      <section>
        <h2>Always bring</h2>
        <ul>
          <li>Boots</li>
          <li>Water</li>
          <li>A map</li>
        </ul>
      </section>
      <section>
        <h2>In winter</h2>
        <ul>
          <li>A torch</li>
          <li>Gloves</li>
        </ul>
      </section>
    </article>
  );
}
