import { type ReactNode, useId } from "react";

interface Props<Value> {
  legend: string;
  value: Value;
  options: readonly (readonly [Value, ReactNode])[];
  onChange: (value: Value) => void;
  className?: string;
}

export function Choices<Value extends string>(props: Props<Value>) {
  const name = useId();
  return (
    <fieldset className={`choices ${props.className ?? ""}`}>
      <legend>{props.legend}</legend>
      <div>
        {props.options.map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch(props: { on: boolean; onChange: (on: boolean) => void; children: string }) {
  return (
    <label className="switch">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(e) => props.onChange(e.target.checked)}
      />
      {props.children}
    </label>
  );
}
