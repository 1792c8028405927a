import type { ReactNode } from "react";
import { reveal } from "./words";

/** Text from a web page. It cannot reorder its neighbours, and hides nothing that an agent would read. */
export function PageText({ children }: { children: string }): ReactNode {
  return <bdi>{reveal(children)}</bdi>;
}
