import type { ReactNode } from "react";

export function OldHero(): ReactNode {
  return <h1 className="text-3xl font-semibold md:text-5xl">Tea worth the wait</h1>;
}
