import { type ReactNode, useState } from "react";

const METHODS = [
  { name: "Pot", advice: "Five grams, 400 ml, three minutes." },
  { name: "Gaiwan", advice: "Five grams, 100 ml, twenty seconds." },
  { name: "Cold", advice: "Ten grams, one litre, overnight." },
];

export function BrewingTabs(): ReactNode {
  const [chosen, setChosen] = useState(METHODS[0]);
  return (
    <section>
      <div role="tablist" className="flex gap-2">
        {METHODS.map((method) => (
          <button
            key={method.name}
            role="tab"
            data-state={method === chosen ? "active" : "inactive"}
            className="rounded-md bg-background px-3 py-1 data-[state=active]:bg-muted"
            onClick={() => setChosen(method)}
          >
            {method.name}
          </button>
        ))}
      </div>
      <p className="mt-2 text-sm">{chosen.advice}</p>
    </section>
  );
}
