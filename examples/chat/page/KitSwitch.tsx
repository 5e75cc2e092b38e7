import type { ReactElement } from "react";

interface KitSwitchProps {
  hasKit: boolean;
  onSwitch: (hasKit: boolean) => void;
}

export function KitSwitch({ hasKit, onSwitch }: KitSwitchProps): ReactElement {
  return (
    <fieldset className="switch" aria-label="Start this scenario again">
      <button type="button" aria-pressed={hasKit} onClick={() => onSwitch(true)}>
        With the kit
      </button>
      <button type="button" aria-pressed={!hasKit} onClick={() => onSwitch(false)}>
        Without the kit
      </button>
    </fieldset>
  );
}
