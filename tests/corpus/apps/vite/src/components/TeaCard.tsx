import type { ReactNode } from "react";
import styles from "./TeaCard.module.css";

type Tea = { id: string; name: string; price: number; note: string };

export function TeaCard({ tea, onAdd }: { tea: Tea; onAdd: () => void }): ReactNode {
  return (
    <li className={styles.card}>
      <h2 className={styles.name}>{tea.name}</h2>
      <p className={styles.note}>{tea.note}</p>
      <p className={styles.price}>€{tea.price}</p>
      <button className={styles.add} onClick={onAdd}>
        Add to basket
      </button>
    </li>
  );
}
