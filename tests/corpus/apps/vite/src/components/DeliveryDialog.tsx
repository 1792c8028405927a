import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import styles from "./DeliveryDialog.module.css";

export function DeliveryDialog({ onClose }: { onClose: () => void }): ReactNode {
  return createPortal(
    <div className={styles.backdrop}>
      <div role="dialog" aria-labelledby="delivery-title" className={styles.dialog}>
        <h2 id="delivery-title">Delivery options</h2>
        <p>Standard post takes three days.</p>
        <p>A courier comes the next morning.</p>
        <small>Islands take a day longer.</small>
        <div className={styles.actions}>
          <button onClick={onClose}>Confirm</button>
          <button onClick={onClose}>Cancel</button>
        </div>
      </div>
    </div>,
    document.body,
  );
}
