import type { ReactNode } from "react";

const TOPICS = ["harvests", "recipes"];

export function Newsletter(): ReactNode {
  return (
    <label className="block rounded-lg border p-3 has-[:checked]:border-primary">
      <input type="checkbox" defaultChecked /> Send me news of {TOPICS.join(" and ")}
    </label>
  );
}
