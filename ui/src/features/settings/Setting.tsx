import type { ReactNode } from "react";
import "./settings.css";

type Props = { label: string; note?: string; children: ReactNode };

export function Setting({ label, note, children }: Props): ReactNode {
  return (
    <div className="setting across">
      <div className="grow">
        <p>{label}</p>
        {note && <p className="small">{note}</p>}
      </div>
      {children}
    </div>
  );
}

type SwitchProps = { label: string; isOn: boolean; onChange: (isOn: boolean) => void };

export function Switch({ label, isOn, onChange }: SwitchProps): ReactNode {
  return (
    <button
      className="switch"
      role="switch"
      aria-label={label}
      aria-checked={isOn}
      onClick={() => onChange(!isOn)}
    />
  );
}
