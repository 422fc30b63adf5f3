import { useLayoutEffect, useRef } from "preact/hooks";
import { matchAddress } from "../app/routes";
import { Preview } from "../games/Preview";
import { useSteadyList } from "../lobby/useSteadyList";
import { describeOutcome, seatHolder } from "../match/seats";
import type { MatchSummary } from "../protocol/messages";
import { gameTitle } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";
import { Button } from "../ui/Button";
import { Toggle } from "../ui/fields";
import { ago } from "../ui/format";
import { ExportButton } from "./exporting";
import { conditions, HistoryFilter, useHistoryFilter } from "./HistoryFilter";
import { ImportButton } from "./importing";
import "./History.css";

const PAGE = 12;
const TYPING_MS = 150;

function Entry({ match }: { match: MatchSummary }) {
  const names = Object.keys(match.seats).map((seat) => seatHolder(match, seat));
  return (
    <a href={matchAddress(match.match)}>
      <Preview game={match.game} scene={match} />
      <b>{names.join(" v ")}</b>
      <small class="muted">{match.date ?? ago(match.created)}</small>
      <small class="muted">
        {gameTitle(match.game)} · {match.outcome && describeOutcome(match, match.outcome)}
      </small>
    </a>
  );
}

interface Props {
  newest?: string;
  tournament?: string;
  /** Only this player's. */
  who?: string;
  /** Whether the list is all that the page is for. */
  isWhole?: boolean;
}

/** Finished matches, a page at a time. The first page is read again when `newest` changes. */
export function History({ newest, tournament, who, isWhole }: Props) {
  const [filter, change] = useHistoryFilter();
  const marks = filter.before.match(/\d+/g)?.map(Number) ?? [];
  const before = marks.at(-1);
  const request = {
    type: "history",
    ...conditions(filter),
    tournament,
    who,
    before,
    limit: isWhole ? 2 * PAGE : PAGE,
  } as const;
  const delay = filter.player ? TYPING_MS : 0;
  const { answer, problem, pending } = useAnswer(request, delay, before === undefined && newest);
  const query = pending || JSON.stringify(request);
  const { matches, handlers, refreshButton } = useSteadyList(answer?.matches ?? [], query);
  const next = pending ? null : (answer?.next ?? null);
  const turnTo = (pages: number[]) => change({ before: pages.join("-") });
  const isFiltered = Object.values(filter).some(Boolean);

  // Back from one of its matches, the list is where the viewer left off.
  const section = useRef<HTMLElement>(null);
  const isReturn = useRef(isFiltered && !isWhole);
  useLayoutEffect(() => {
    if (answer && isReturn.current) section.current?.scrollIntoView();
  }, [answer !== undefined]);

  return (
    <section ref={section} class="history card stack" aria-label="History">
      <div class="spread">
        <h2>History</h2>
        {refreshButton}
        {!tournament && !who && (
          <Toggle
            label="Only mine"
            on={Boolean(filter.mine)}
            onChange={(on) => change({ mine: on ? "1" : "" })}
          />
        )}
      </div>
      <HistoryFilter
        filter={filter}
        inTournament={Boolean(tournament)}
        ofPlayer={Boolean(who)}
        change={change}
      />
      {problem && <p class="problem">{problem}</p>}
      {answer && !matches.length && (
        <p class="muted">
          {isFiltered
            ? "No match fits."
            : "Finished matches are kept here, with each move's statistics."}
        </p>
      )}
      <ol {...handlers}>
        {matches.map((match) => (
          <li key={match.match}>
            <Entry match={match} />
          </li>
        ))}
      </ol>
      {(marks.length > 0 || next !== null) && (
        <div class="spread">
          <Button
            look="quiet"
            icon="back"
            disabled={!marks.length}
            onClick={() => turnTo(marks.slice(0, -1))}
          >
            Newer
          </Button>
          <Button
            look="quiet"
            icon="forward"
            disabled={next === null}
            onClick={() => next !== null && turnTo([...marks, next])}
          >
            Older
          </Button>
        </div>
      )}
      <div class="buttons">
        {matches.length > 0 && <ExportButton request={request} />}
        {!tournament && !who && <ImportButton />}
      </div>
    </section>
  );
}
