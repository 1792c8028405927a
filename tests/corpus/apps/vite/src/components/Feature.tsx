import type { ReactNode } from "react";
import { cn } from "../lib/cn";
import { Button } from "./Button";

type Props = { title: string; className?: string; children: ReactNode };

export function Feature({ title, className, children }: Props): ReactNode {
  return (
    <article className={cn("rounded-lg border p-4", className)}>
      <h2 className="font-semibold">{title}</h2>
      <p className="mt-1 mb-3 text-sm text-muted-foreground">{children}</p>
      <Button variant="outline" size="small">
        Learn more
      </Button>
    </article>
  );
}
