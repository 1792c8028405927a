import type { ReactNode } from "react";
import { useNow } from "../api/live";
import { age } from "./words";

export function Age({ of }: { of: string }): ReactNode {
  return (
    <time className="age small" dateTime={of} title={new Date(of).toLocaleString()}>
      {age(of, useNow(), "narrow")}
    </time>
  );
}
