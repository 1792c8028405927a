import type { ReactNode } from "react";
import { BookButton } from "@/components/BookButton";
import { walks } from "@/data/walks";
import styles from "./page.module.css";

export default function WalksPage(): ReactNode {
  return (
    <>
      <h1 className="text-2xl">This month</h1>
      <ul className={styles.list}>
        {walks.map((walk) => (
          <li key={walk.slug} className={styles.walk}>
            <h2>{walk.name}</h2>
            <span className={styles.distance}>{walk.km} km</span>
            <BookButton />
          </li>
        ))}
      </ul>
    </>
  );
}
