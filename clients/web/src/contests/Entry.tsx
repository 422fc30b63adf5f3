import { useState } from "preact/hooks";
import { act } from "../admin/act";
import { fullLink, tournamentAddress } from "../app/routes";
import type { Hosted, Tournament } from "../protocol/messages";
import { isMe, isOperator, isSpectator, me } from "../protocol/session";
import { Button } from "../ui/Button";
import { CarefulButton } from "../ui/CarefulButton";
import { Select, TextField } from "../ui/fields";
import { SharedLink } from "../ui/SharedLink";

interface Props {
  tournament: Tournament;
  hosted: Hosted;
}

const activeIn = ({ entrants, standings }: Tournament) =>
  entrants.filter((_, row) => !standings[row]?.withdrawn);

export const takesEntrants = ({ status, format }: Tournament) =>
  status === "open" || (status === "running" && format === "ladder");

function Joining({ tournament }: Props) {
  const { tournament: id, format } = tournament;
  const link = fullLink(tournamentAddress(id));
  const hasEntered = activeIn(tournament).includes(`@${me.value?.name}`);
  if (!hasEntered && !takesEntrants(tournament)) return null;
  return (
    <section class="card stack" aria-label="Take part">
      <h2>Take part</h2>
      {hasEntered && <p>You are in. Keep Playout open, and it tells you when a seat waits.</p>}
      {hasEntered && (
        <CarefulButton
          label="Withdraw"
          onConfirm={() => act({ type: "withdraw", tournament: id })}
        />
      )}
      {!hasEntered && format !== "ladder" && !isSpectator.value && (
        <Button look="primary" onClick={() => act({ type: "enter", tournament: id })}>
          Enter as {me.value?.name}
        </Button>
      )}
      {takesEntrants(tournament) && (
        <>
          <SharedLink label="Link to the tournament" link={link} />
          <p class="muted small wraps">
            A bot enters by the same link: <code>playout bot mybot.py --url "{link}"</code>
          </p>
        </>
      )}
    </section>
  );
}

function Organising({ tournament }: Props) {
  const { tournament: id, status } = tournament;
  const [newcomer, setNewcomer] = useState("");
  const [leaver, setLeaver] = useState("");
  const active = activeIn(tournament);

  async function add(event: Event) {
    event.preventDefault();
    if (await act({ type: "enter", tournament: id, who: newcomer.trim() })) setNewcomer("");
  }

  return (
    <section class="card stack" aria-label="Organise">
      <h2>Organise</h2>
      {takesEntrants(tournament) && (
        <form class="field-and-button" onSubmit={add}>
          <TextField
            label="A player or a house bot"
            placeholder="@name, or mcts:level=3"
            value={newcomer}
            maxLength={256}
            required
            onChange={setNewcomer}
          />
          <Button type="submit">Add</Button>
        </form>
      )}
      {active.length > 0 && (
        <div class="field-and-button">
          <Select
            label="An entrant"
            value={leaver}
            options={["", ...active].map((who) => [who, who])}
            onChange={setLeaver}
          />
          <Button
            disabled={!active.includes(leaver)}
            onClick={() => act({ type: "withdraw", tournament: id, who: leaver })}
          >
            Take out
          </Button>
        </div>
      )}
      <div class="actions-row">
        {status === "open" && (
          <Button
            look="primary"
            onClick={() => act({ type: "direct", tournament: id, action: "start" })}
          >
            Start
          </Button>
        )}
        <CarefulButton
          label="End it"
          onConfirm={() => act({ type: "direct", tournament: id, action: "stop" })}
        />
      </div>
    </section>
  );
}

/** How to get in, and for its organiser, how to run it. */
export function Entry(props: Props) {
  if (props.tournament.status === "finished") return null;
  return (
    <div class="halves">
      <Joining {...props} />
      {(isOperator.value || isMe(props.hosted.organiser)) && <Organising {...props} />}
    </div>
  );
}
