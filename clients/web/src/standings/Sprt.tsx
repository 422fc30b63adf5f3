import type { SprtState } from "../protocol/messages";
import { clamp, number } from "../ui/format";
import "./Sprt.css";

/** The sequential test: evidence drifts until it passes one of two bounds. */
export function Sprt({ sprt }: { sprt: SprtState }) {
  const { elo0, elo1, llr, bound, verdict } = sprt;
  const lead = number(verdict === "H1" ? elo1 : elo0);
  const other = number(verdict === "H1" ? elo0 : elo1);
  const at = `${50 + 50 * clamp(llr / bound || 0, -1, 1)}%`;
  return (
    <section class="sprt card stack" aria-label="Sequential test">
      <h2>Sequential test</h2>
      <p>
        {verdict
          ? `${verdict} is accepted: the first-named bot's lead is ${lead} Elo rather than ${other}.`
          : `Is the first-named bot's lead ${lead} Elo or ${other}? It is too early to say.`}
      </p>
      <div class="gauge" aria-hidden="true" style={{ "--at": at }} />
      <p class="spread small">
        <span class="muted">H0 at −{bound.toFixed(2)}</span>
        <b>LLR {llr.toFixed(2).replace("-", "−")}</b>
        <span class="muted">H1 at {bound.toFixed(2)}</span>
      </p>
    </section>
  );
}
