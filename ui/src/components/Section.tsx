import type { ReactNode } from "react";
import "./components.css";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="section down" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
