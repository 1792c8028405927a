import { type ReactNode, useState } from "react";
import { DeliveryDialog } from "../components/DeliveryDialog";
import { TeaCard } from "../components/TeaCard";
import teas from "../data/teas.json";
import styles from "./Shop.module.css";

export function Shop(): ReactNode {
  const [count, setCount] = useState(0);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <h1 className={styles.title}>All teas</h1>
      <div className={styles.toolbar}>
        <span>{count} in your basket</span>
        <button onClick={() => setOpen(true)}>Choose delivery</button>
      </div>
      <ul className={styles.shelf}>
        {teas.map((tea) => (
          <TeaCard key={tea.id} tea={tea} onAdd={() => setCount(count + 1)} />
        ))}
      </ul>
      <aside className={styles.terms}>
        <p>Prices are for 100 g.</p>
        <p>Tins can be refilled.</p>
        <p>Samples come with every order.</p>
      </aside>
      {isOpen && <DeliveryDialog onClose={() => setOpen(false)} />}
    </>
  );
}
