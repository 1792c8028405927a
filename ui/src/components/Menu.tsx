import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check } from "lucide-react";
import type { ReactNode } from "react";
import "./components.css";

export type MenuItem = {
  label: string;
  hint?: string;
  disabled?: boolean;
  isChecked?: boolean;
  onSelect: () => void;
};

type Props = {
  trigger: ReactNode;
  side: "top" | "bottom";
  heading?: string;
  groups: MenuItem[][];
  /** With this it is open from the start, as a context menu. */
  onClose?: () => void;
};

export function Menu({ trigger, side, heading, groups, onClose }: Props): ReactNode {
  // A modal one would add a style element, which the content security policy forbids.
  return (
    <Dropdown.Root modal={false} defaultOpen={!!onClose} onOpenChange={onClose}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="menu"
          side={side}
          align={onClose ? "start" : "end"}
          sideOffset={4}
          collisionPadding={4}
          loop
        >
          {heading && <Dropdown.Label className="small">{heading}</Dropdown.Label>}
          {groups.map((items, group) => (
            <Dropdown.Group key={group}>
              {items.map(({ label, hint, disabled, isChecked, onSelect }, place) => (
                <Dropdown.Item key={place} disabled={disabled} onSelect={onSelect}>
                  {label}
                  {isChecked && <Check size={14} aria-label="chosen" />}
                  {hint && <kbd aria-hidden>{hint}</kbd>}
                </Dropdown.Item>
              ))}
            </Dropdown.Group>
          ))}
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}
