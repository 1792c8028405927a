import type { ReactNode } from "react";
import "./tailwind.css";

export default function ClubLayout({ children }: { children: ReactNode }): ReactNode {
  return <div className="space-y-6">{children}</div>;
}
