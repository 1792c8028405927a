import type { ReactNode } from "react";
import "./components.css";

type Props<Value> = {
  label: string;
  options: { value: Value; label: ReactNode; hint?: string }[];
  value: Value;
  onChange: (value: Value) => void;
};

export function Segments<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <div className="segments" role="group" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          title={option.hint}
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </div>
  );
}
