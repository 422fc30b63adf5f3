import { Bots } from "../lobby/Bots";
import { useAnswer } from "../protocol/useAnswer";
import { Figures } from "../ui/Figures";
import { number, percent } from "../ui/format";
import { useNow } from "../ui/hooks";

const REFRESH_MS = 3000;

const size = (bytes: number) =>
  bytes < 1e9 ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;

export function Overview() {
  const tick = Math.floor(useNow(REFRESH_MS) / REFRESH_MS);
  const { answer: site } = useAnswer({ type: "overview" }, 0, tick);
  if (!site) return null;
  const figures = {
    "People online": number(site.people),
    "Matches in play": number(site.matches),
    Servers: number(site.servers),
    Load: percent(site.load),
    Database: size(site.database_bytes),
    "Free disk": site.free_bytes === null ? null : size(site.free_bytes),
  };
  return (
    <div class="halves">
      <section class="card stack" aria-label="Load and disk">
        <h2>Load and disk</h2>
        <Figures of={figures} />
      </section>
      <Bots bots={site.bots} />
    </div>
  );
}
