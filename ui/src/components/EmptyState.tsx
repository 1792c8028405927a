import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import "./components.css";

type Props = { icon: LucideIcon; title: ReactNode; isTrouble?: boolean; children?: ReactNode };

export function EmptyState({ icon: Icon, title, isTrouble, children }: Props): ReactNode {
  return (
    <div className="empty-state scroller" role={isTrouble ? "alert" : "status"}>
      <Icon size={28} strokeWidth={1.5} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}
