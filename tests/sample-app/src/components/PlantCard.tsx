import type { ReactElement } from "react";

export interface Plant {
  id: string;
  name: string;
  care: string;
  price: string;
  leaves: number;
  pot: string;
}

export function PlantCard({ plant }: { plant: Plant }): ReactElement {
  return (
    <article id={plant.id} className="flex-1 rounded-2xl border border-line bg-card p-4">
      <Drawing plant={plant} />
      <div className="mt-4 flex items-baseline justify-between">
        <h2 className="font-semibold">{plant.name}</h2>
        <span className="text-sm tabular-nums">{plant.price}</span>
      </div>
      <p className="mt-1 text-sm text-muted">{plant.care}</p>
    </article>
  );
}

function Drawing({ plant }: { plant: Plant }): ReactElement {
  const girth = 76 / plant.leaves;
  const angles = Array.from({ length: plant.leaves }, (_, leaf) => (leaf / (plant.leaves - 1) - 0.5) * 104);
  return (
    <svg viewBox="-110 -112 220 164" className="w-full rounded-xl bg-paper" aria-hidden="true">
      {angles.map((angle, leaf) => (
        <path
          key={angle}
          d={`M0 6Q${-girth * 1.6} -52 0 ${Math.abs(angle) / 2.4 - 98}Q${girth * 1.6} -52 0 6`}
          transform={`rotate(${angle})`}
          fill={leaf % 2 ? "#5aa576" : "#2f8059"}
        />
      ))}
      <path d="M-27 -4h54l-6 38q-1 6 -7 6h-28q-6 0 -7 -6z" fill={plant.pot} />
    </svg>
  );
}
