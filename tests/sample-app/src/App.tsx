import type { ReactElement } from "react";
import { Footer } from "./components/Footer";
import { Hero } from "./components/Hero";
import { PlantShelf } from "./components/PlantShelf";

export function App(): ReactElement {
  return (
    <main className="mx-auto max-w-4xl px-6 py-8">
      <header className="flex items-baseline justify-between">
        <span className="text-lg font-semibold tracking-tight">Windowsill</span>
        <span className="text-sm text-muted">Redline's sample app</span>
      </header>
      <Hero />
      <PlantShelf />
      <Footer />
    </main>
  );
}
