import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Route } from "../app/routes";
import { Trouble } from "../ui/Trouble";
import { FollowedMatch } from "./FollowedMatch";
import { Table } from "./Table";

export function MatchPage({ route }: { route: Route }) {
  const match = useMemo(() => new FollowedMatch(route.id), [route.id]);
  useLayoutEffect(() => match.start(), [match]);
  const record = match.record.value;
  if (match.problem.value)
    return <Trouble title="This match cannot be shown">{match.problem.value}</Trouble>;
  if (!record) return <p class="empty">Loading the match…</p>;
  return <Table match={match} record={record} />;
}
