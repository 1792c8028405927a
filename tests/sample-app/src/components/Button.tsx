import type { ReactElement } from "react";

export function Button({ id, label }: { id: string; label: string }): ReactElement {
  return (
    <button id={id} className="rounded-full bg-brand px-5 py-2.5 font-medium text-white">
      {label}
    </button>
  );
}
