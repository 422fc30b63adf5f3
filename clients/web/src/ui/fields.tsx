// Labelled form controls.

import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import "./fields.css";

/** A control with its label. If the browser finds its value wrong, it unfolds and says why. */
export function Field({
  label,
  children,
}: {
  label: string;
  children: (id: string) => ComponentChildren;
}) {
  const id = useId();
  const [problem, setProblem] = useState("");
  function reveal({ target }: Event) {
    const input = target as HTMLInputElement;
    input.closest("details")?.setAttribute("open", "");
    setProblem(input.validationMessage);
  }
  return (
    <div class="field" onInvalidCapture={reveal} onInput={() => setProblem("")}>
      <label for={id}>{label}</label>
      {children(id)}
      {problem && (
        <p class="problem small" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

interface Choice<Value> {
  label: string;
  value: Value;
  options: (readonly [Value, ComponentChildren])[];
  onChange: (value: Value) => void;
}

export function Select({ label, value, options, onChange }: Choice<string>) {
  return (
    <Field label={label}>
      {(id) => (
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

/** Radio buttons, side by side or as tiles. */
export function Radios<Value extends string>(props: Choice<Value> & { look?: "tiles" }) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{props.label}</legend>
      <div class={`radios ${props.look ?? "segments"}`}>
        {props.options.map(([option, text]) => (
          <label key={option}>
            <input
              type="radio"
              name={name}
              checked={option === props.value}
              onChange={() => props.onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Toggle(props: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface Text {
  label: string;
  value: string;
  maxLength: number;
  required?: boolean;
  placeholder?: string;
  autocomplete?: "off";
  onChange: (value: string) => void;
}

export function TextField({ label, onChange, ...rest }: Text) {
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="text"
          {...rest}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface Range {
  label: string;
  value: number;
  min: number;
  max: number;
  onChange: (value: number) => void;
}

/** A whole number. One out of range is reported by the browser, and not passed on. */
export function IntegerField({ label, onChange, value, ...range }: Range) {
  const input = useRef<HTMLInputElement>(null);
  // Set only when it changes, so that drawing the page again leaves half-typed digits alone.
  useLayoutEffect(() => {
    if (input.current) input.current.value = String(value);
  }, [value]);
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="number"
          required
          ref={input}
          {...range}
          onChange={({ currentTarget }) =>
            currentTarget.reportValidity() && onChange(currentTarget.valueAsNumber)
          }
        />
      )}
    </Field>
  );
}

export function Slider(props: Range & { step: number; shown: string; ends: [string, string] }) {
  const { label, shown, ends, onChange, ...range } = props;
  const id = useId();
  return (
    <div class="field slider">
      <label for={id}>{label}</label>
      <b>{shown}</b>
      <input
        id={id}
        type="range"
        aria-valuetext={shown}
        style={{ "--filled": `${(100 * (range.value - range.min)) / (range.max - range.min)}%` }}
        {...range}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <small>{ends[0]}</small>
      <small>{ends[1]}</small>
    </div>
  );
}
