import { useState } from "preact/hooks";
import type { SignInCodes } from "../protocol/messages";
import { isOperator, isStaff, me } from "../protocol/session";
import { ErrorPage } from "../ui/ErrorPage";
import { useTitle } from "../ui/hooks";
import { ActLog } from "./ActLog";
import { ClassList } from "./ClassList";
import { CodeSlips } from "./CodeSlips";
import { Invitations } from "./Invitations";
import { MatchTools } from "./MatchTools";
import { Overview } from "./Overview";
import { PlayerList } from "./PlayerList";
import { Rules } from "./Rules";
import "../standings/standings.css";
import "./admin.css";

export function AdminPage() {
  const title = isOperator.value ? "Admin" : "Your class";
  useTitle(title);
  const [issued, setIssued] = useState<SignInCodes | null>(null);
  if (!me.value) return <p class="empty">Loading…</p>;
  if (!isStaff.value)
    return (
      <ErrorPage title="This page is for the staff">
        On the server's machine, <code>playout admin link</code> prints a link that lets you in.
      </ErrorPage>
    );
  if (issued) return <CodeSlips {...issued} onClose={() => setIssued(null)} />;
  return (
    <div class="standings stack admin">
      <h1>{title}</h1>
      {isOperator.value && <Overview />}
      <PlayerList onCodes={setIssued} />
      <div class="halves">
        <ClassList onCodes={setIssued} />
        <Invitations />
        {isOperator.value && <Rules />}
        {isOperator.value && <MatchTools />}
      </div>
      {isOperator.value && <ActLog />}
    </div>
  );
}
