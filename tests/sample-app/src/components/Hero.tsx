import type { ReactElement } from "react";
import { Button } from "./Button";

export function Hero(): ReactElement {
  return (
    <section className="py-12">
      <h1 id="headline" className="text-5xl font-semibold tracking-tight">
        Plants that forgive you
      </h1>
      <p id="tagline" className="mt-4 text-lg text-muted">
        Hardy, pet-safe and potted before they reach your door.
      </p>
      <div className="mt-7">
        <Button id="shop" label="Find your plant" />
      </div>
    </section>
  );
}
