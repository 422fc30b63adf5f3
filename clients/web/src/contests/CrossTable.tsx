import type { Standing } from "../protocol/messages";
import { classes, number } from "../ui/format";

function toneOf(own?: number | null, other?: number | null): string | false {
  return own != null && other != null && own !== other && (own > other ? "is-won" : "is-lost");
}

/** A row has an entrant's points against each of the others, who go by their places. */
export function CrossTable({
  standings,
  cross,
}: {
  standings: Standing[];
  cross: (number | null)[][];
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keys must be able to scroll it
    <section class="card cross-table" aria-label="Cross table" tabIndex={0}>
      <h2>Cross table</h2>
      <table>
        <thead>
          <tr>
            <th>Entrant</th>
            {standings.map(({ name }, column) => (
              <th key={column} title={name}>
                {column + 1}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map(({ name }, row) => (
            <tr key={row}>
              <th scope="row" class="clip">
                <span class="muted">{row + 1}</span> {name}
              </th>
              {cross[row]?.map((points, column) => (
                <td
                  key={column}
                  class={classes(row === column && "is-own", toneOf(points, cross[column]?.[row]))}
                >
                  {points === null ? "" : number(points)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
