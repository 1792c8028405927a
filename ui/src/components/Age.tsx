import type { ReactNode } from "react";
import { useNow } from "../api/live";
import { age } from "./words";

const EXACT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function Age({ of }: { of: string }): ReactNode {
  return (
    <time className="age small" dateTime={of} title={EXACT.format(new Date(of))}>
      {age(of, useNow(), "narrow")}
    </time>
  );
}
