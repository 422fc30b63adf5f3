import type { Tournament } from "../protocol/messages";
import { gameTitle } from "../protocol/session";
import { capital, number, plural } from "../ui/format";

/** What kind of tournament this is, and how far it has come. */
export function Progress({ tournament }: { tournament: Tournament }) {
  const { game, format, status, played, total, organiser } = tournament;
  const { round, rounds } = tournament.hosted ?? {};
  const hasEnd = status !== "finished" && status !== "open" && format !== "ladder";
  const games = hasEnd ? `${number(played)} of ${plural(total, "game")}` : plural(played, "game");
  const facts = [
    gameTitle(game),
    format.replaceAll(/[-_]/g, " "),
    format === "swiss" && hasEnd && `round ${round} of ${rounds}`,
    status === "open" ? plural(tournament.entrants.length, "entrant") : games,
    `organised by ${organiser}`,
  ];
  return (
    <div class="progress">
      <p class="spread muted small">
        <span>{facts.filter(Boolean).join(" · ")}</span>
        <span class="tag">
          {status === "running" && <span class="pulse" />} {capital(status)}
        </span>
      </p>
      {hasEnd && <progress aria-label="Games played" value={played} max={total} />}
    </div>
  );
}
