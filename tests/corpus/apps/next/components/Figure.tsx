import clsx from "clsx";
import type { ReactNode } from "react";

type Props = { label: string; value: string; className?: string };

export function Figure({ label, value, className }: Props): ReactNode {
  return (
    <div className={clsx("rounded-lg border border-slate-300 p-4", className)}>
      <dt className="text-sm">{label}</dt>
      <dd className="text-xl">{value}</dd>
    </div>
  );
}
