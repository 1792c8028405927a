import type { ReactElement } from "react";
import { type Plant, PlantCard } from "./PlantCard";

const PLANTS: Plant[] = [
  { id: "palm", name: "Parlour palm", care: "Shade, water weekly", price: "$28", leaves: 7, pot: "#c9764f" },
  { id: "pilea", name: "Pilea", care: "Bright, water weekly", price: "$16", leaves: 3, pot: "#dcb25f" },
  { id: "zebra", name: "Zebra plant", care: "Sun, water monthly", price: "$12", leaves: 5, pot: "#7f9db0" },
];

export function PlantShelf(): ReactElement {
  return (
    <section id="shelf" className="flex flex-col gap-5 sm:flex-row">
      {PLANTS.map((plant) => (
        <PlantCard key={plant.id} plant={plant} />
      ))}
    </section>
  );
}
