import type { Route } from "../app/routes";
import { History } from "../history/History";
import { describeSpec } from "../lobby/strengths";
import type { RatingHistory, Tally } from "../protocol/messages";
import { gameTitle, isMe } from "../protocol/session";
import { useAnswer } from "../protocol/useAnswer";
import { ErrorPage } from "../ui/ErrorPage";
import { number, percent, plural } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { LineChart } from "../ui/LineChart";
import { PlayerLink } from "./PlayerLink";
import "../standings/Ranking.css";
import "../standings/standings.css";

const STEP = 50;

const day = (time: number) => new Date(1000 * time).toLocaleDateString();

function Rating({ game, games, deviation, ratings }: RatingHistory) {
  const points = ratings as [time: number, rating: number][];
  const values = points.map(([, rating]) => rating);
  const [low, high] = [Math.min(...values) / STEP, Math.max(...values) / STEP];
  const [since, until] = [points[0]?.[0] ?? 0, points.at(-1)?.[0] ?? 0];
  return (
    <section class="card stack" aria-label={`Rating in ${gameTitle(game)}`}>
      <div class="spread">
        <h2>{gameTitle(game)}</h2>
        <p>
          <b>{values.at(-1)?.toFixed(0)}</b>{" "}
          <small class="muted">±{Math.round(2 * deviation)}</small>
        </p>
      </div>
      <LineChart
        label="The rating after each game"
        values={values}
        range={[STEP * Math.floor(low), STEP * (Math.floor(high) + 1)]}
        format={(rating) => rating.toFixed(0)}
      >
        {(place) => {
          const { x, y } = place(values.length - 1, values.at(-1) ?? 0);
          return <circle cx={x} cy={y} r="4" />;
        }}
      </LineChart>
      <p class="muted small">
        {plural(games, "rated game")}, {[...new Set([since, until].map(day))].join(" to ")}
      </p>
    </section>
  );
}

function Tallies({ title, of, tallies }: { title: string; of: string; tallies: Tally[] }) {
  const name = ({ who, name, house }: Tally) =>
    of === "Game" ? (
      gameTitle(who)
    ) : (
      <PlayerLink who={who}>{house ? describeSpec(name) : name}</PlayerLink>
    );
  if (!tallies.length) return null;
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <table class="ranking tallies">
        <thead>
          <tr>
            <th class="who">{of}</th>
            {["Won", "Drawn", "Lost", "Score"].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tallies.map((tally) => {
            const { who, wins, draws, losses } = tally;
            return (
              <tr key={who}>
                <th scope="row" class="who">
                  {name(tally)}
                </th>
                <td>{number(wins)}</td>
                <td>{number(draws)}</td>
                <td>{number(losses)}</td>
                <td>{percent((wins + draws / 2) / (wins + draws + losses))}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}

export function PlayerPage({ route }: { route: Route }) {
  const who = new URLSearchParams(`who=${route.id}`).get("who") ?? "";
  const { answer: profile, problem } = useAnswer({ type: "profile", who });
  const name = profile && (profile.house ? describeSpec(profile.name) : profile.name);
  useTitle(name ?? "Player");
  if (problem) return <ErrorPage title="This player cannot be shown">{problem}</ErrorPage>;
  if (!profile) return <p class="empty">Loading the player…</p>;
  const kind = profile.kind === "bot" ? "Bot" : isMe(profile.who) ? "You" : "Person";
  return (
    <div class="standings stack">
      <h1>{name}</h1>
      <p class="muted">
        {profile.house ? `House bot · ${profile.name}` : kind}
        {profile.ratings.length === 0 && " · no rated game yet"}
      </p>
      <div class="halves">
        {profile.ratings.map((rating) => (
          <Rating key={rating.game} {...rating} />
        ))}
        <Tallies title="Results" of="Game" tallies={profile.games} />
        <Tallies title="Opponents" of="Opponent" tallies={profile.opponents} />
      </div>
      <History who={profile.who} />
    </div>
  );
}
