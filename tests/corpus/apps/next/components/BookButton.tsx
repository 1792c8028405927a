"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import styles from "./BookButton.module.css";

export function BookButton({ className }: { className?: string }): ReactNode {
  const [isBooked, setBooked] = useState(false);
  return (
    <button className={clsx(styles.button, className)} onClick={() => setBooked(!isBooked)}>
      {isBooked ? "Booked" : "Book"}
    </button>
  );
}
