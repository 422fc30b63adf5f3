import type { GameSummary } from "../protocol/messages";
import { Field, Select, Toggle } from "../ui/fields";
import { capital } from "../ui/format";

/** As much of JSON Schema as a form needs. */
interface Property {
  type?: string;
  default?: unknown;
  description?: string;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
}

interface OptionProps {
  label: string;
  property: Property;
  value: unknown;
  onChange: (value: unknown) => void;
}

function Option({ label, property, value, onChange }: OptionProps) {
  const shown = value ?? property.default;
  if (property.type === "boolean")
    return <Toggle label={label} on={Boolean(shown)} onChange={onChange} />;
  if (property.enum) {
    const options = property.enum.map(
      (option) => [JSON.stringify(option), String(option)] as const,
    );
    return (
      <Select
        label={label}
        value={JSON.stringify(shown)}
        options={options}
        onChange={(text) => onChange(JSON.parse(text))}
      />
    );
  }
  const isNumber = property.type === "integer" || property.type === "number";
  if (!isNumber && property.type !== "string") return null;
  const kind = isNumber
    ? ({
        type: "number",
        step: property.type === "integer" ? 1 : "any",
        min: property.minimum,
        max: property.maximum,
      } as const)
    : ({ type: "text" } as const);
  const read = (text: string) => (text === "" ? undefined : isNumber ? Number(text) : text);
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          {...kind}
          title={property.description}
          defaultValue={String(shown ?? "")}
          placeholder={String(property.default ?? "")}
          onInput={(event) => onChange(read(event.currentTarget.value))}
        />
      )}
    </Field>
  );
}

interface Props {
  game: GameSummary;
  values: Record<string, unknown>;
  onChange: (values: Record<string, unknown>) => void;
}

/** A form for a game's own options, made from their schema. */
export function GameOptions({ game, values, onChange }: Props) {
  const properties = Object.entries((game.options.properties ?? {}) as Record<string, Property>);
  if (!properties.length) return null;
  return (
    <div class="fields">
      {properties.map(([name, property]) => (
        <Option
          key={name}
          label={capital(name.replaceAll("_", " "))}
          property={property}
          value={values[name]}
          onChange={(value) => onChange({ ...values, [name]: value })}
        />
      ))}
    </div>
  );
}
