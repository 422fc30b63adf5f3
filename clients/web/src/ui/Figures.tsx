import "./Figures.css";

/** A row of labelled numbers. */
export function Figures({ of }: { of: Record<string, string | null> }) {
  return (
    <dl class="figures">
      {Object.entries(of).map(
        ([label, value]) =>
          value !== null && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
