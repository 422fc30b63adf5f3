import { simplestFirst } from "../games/registry";
import { describeSpec } from "../lobby/strengths";
import { PlayerLink } from "../players/PlayerLink";
import type { Rating } from "../protocol/messages";
import { games, me } from "../protocol/session";
import { Radios } from "../ui/fields";
import { number } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { Icon } from "../ui/Icon";
import { stored } from "../ui/stored";
import { type Entry, Ranking } from "./Ranking";
import { useRatings } from "./useRatings";
import "./standings.css";

const FIRST_RATING = 1500;
const chosen = stored("ratings", "chess");

function entry({ name, kind, house, player, rating, deviation, games: played }: Rating): Entry {
  const isMine = player === me.value?.player;
  const tag = isMine ? "you" : house ? "house bot" : kind === "bot" && "bot";
  return {
    name: (
      <>
        <Icon name={kind} />
        <PlayerLink who={player ?? name}>{house ? describeSpec(name) : name}</PlayerLink>{" "}
        {tag && <span class="tag">{tag}</span>}
      </>
    ),
    value: rating,
    margin: 2 * deviation,
    merit: rating - 2 * deviation,
    details: [number(played)],
    isMine,
  };
}

export function RatingsPage() {
  useTitle("Ratings");
  const hosted = simplestFirst(games.value);
  const game = (hosted.find((each) => each.game === chosen.value) ?? hosted[0])?.game;
  const { ratings, problem } = useRatings(game);
  const choose = (next: string) => {
    chosen.value = next;
  };
  return (
    <div class="standings stack">
      <h1>Ratings</h1>
      <p class="muted">
        People and bots alike, from rated matches. They are ranked by the low end of the interval,
        so a few lucky games do not lead.
      </p>
      <section class="card stack" aria-label="Ratings">
        <Radios
          label="Game"
          value={game ?? ""}
          options={hosted.map((each) => [each.game, each.title])}
          onChange={choose}
        />
        {problem && <p class="problem">{problem}</p>}
        {ratings?.length === 0 && (
          <p class="empty">Nobody is rated yet. Start a match with Rated on, under More options.</p>
        )}
        {ratings?.[0] && (
          <Ranking
            label="Leaderboard"
            columns={["Player", "Rating", "Games"]}
            entries={ratings.map(entry)}
            middle={FIRST_RATING}
            format={(rating) => rating.toFixed(0)}
          />
        )}
      </section>
    </div>
  );
}
