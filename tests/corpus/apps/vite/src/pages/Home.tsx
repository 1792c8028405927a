import type { ReactNode } from "react";
import { BrewingTabs } from "../components/BrewingTabs";
import { Button } from "../components/Button";
import { ErrorBoundary } from "../components/ErrorBoundary";
import { Feature } from "../components/Feature";
import { Newsletter } from "../components/Newsletter";

export function Home(): ReactNode {
  return (
    <div className="space-y-6">
      <section className="rounded-lg bg-amber-50 p-8 dark:bg-stone-800">
        <h1 className="text-3xl font-semibold md:text-5xl">Tea worth the wait</h1>
        <p className="lead mt-3 text-muted-foreground">Small lots, packed in the week that they arrive.</p>
        <div className="mt-6 flex flex-wrap gap-3">
          <Button>Start a box</Button>
          <Button variant="outline">Browse teas</Button>
          <Button variant="outline">Give a box</Button>
        </div>
      </section>
      <div className="flex flex-wrap gap-6 *:font-medium [&>span]:text-sm">
        <span>14 gardens</span>
        <span>62 teas</span>
        <span>Free delivery</span>
      </div>
      <section className="grid gap-4 md:grid-cols-3">
        <Feature title="Picked in spring">The first flush, and nothing later.</Feature>
        <Feature title="Packed by hand">In tins that keep out the light.</Feature>
        <Feature title="Sent on Fridays">At your door after the weekend.</Feature>
      </section>
      <BrewingTabs />
      <ErrorBoundary>
        <Newsletter />
      </ErrorBoundary>
    </div>
  );
}
