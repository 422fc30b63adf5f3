import type { ComponentChildren } from "preact";
import { classes } from "../ui/format";
import "./Ranking.css";

export interface Entry {
  name: ComponentChildren;
  value: number;
  /** Half the width of its interval. */
  margin: number;
  /** What the order goes by. Equals share a place. */
  merit: number | string;
  details: string[];
  isMine?: boolean;
}

interface Props {
  label: string;
  /** The headings of the name, the value, and each detail. */
  columns: string[];
  entries: Entry[];
  /** The value that means average, which gets a line. */
  middle: number;
  format: (value: number) => string;
}

/** A table of strengths, each drawn with its interval on one scale. */
export function Ranking({ label, columns, entries, middle, format }: Props) {
  const [who, what, ...details] = columns;
  const low = Math.min(middle - 1, ...entries.map(({ value, margin }) => value - margin));
  const high = Math.max(middle + 1, ...entries.map(({ value, margin }) => value + margin));
  const at = (value: number) => `${2 + (96 * (value - low)) / (high - low)}%`;
  const places: number[] = [];
  for (const [row, { merit }] of entries.entries())
    places.push((merit === entries[row - 1]?.merit && places.at(-1)) || row + 1);
  return (
    <table class="ranking" aria-label={label}>
      <thead>
        <tr>
          <th>#</th>
          <th class="who">{who}</th>
          <th>{what}</th>
          <th class="interval">95% interval</th>
          {details.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map(({ name, value, margin, details, isMine }, row) => (
          <tr key={row} class={classes(isMine && "is-mine")}>
            <td class="muted">{places[row]}</td>
            <th scope="row" class="who">
              {name}
            </th>
            <td>
              <b>{format(value)}</b> <small class="muted">±{Math.round(margin)}</small>
            </td>
            <td class="interval">
              <svg aria-hidden="true">
                <line class="middle" x1={at(middle)} x2={at(middle)} y2="100%" />
                <line x1={at(value - margin)} x2={at(value + margin)} y1="50%" y2="50%" />
                <circle cx={at(value)} cy="50%" r="5" />
              </svg>
            </td>
            {details.map((detail, column) => (
              <td key={column}>{detail}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
