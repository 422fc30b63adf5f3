import type { ComponentChildren } from "preact";
import {
  hasKey,
  isRelayCutOff,
  isSigningIn,
  me,
  outage,
  rename,
  server,
  unlock,
} from "../protocol/session";
import { Button } from "../ui/Button";
import { PromptDialog } from "./PromptDialog";
import { route } from "./routes";
import "./ConnectionStatus.css";

function Banner({ retries, children }: { retries?: boolean; children: ComponentChildren }) {
  const status = server.status.value;
  // A server that is only slow to answer is no cause for alarm yet.
  const isDoubt = status === "online" && !isRelayCutOff.value;
  return (
    <div class="connection" role={isDoubt ? "status" : "alert"}>
      {status !== "refused" && <span class="pulse" />}
      <span>{children}</span>
      {retries && <Button onClick={() => server.open()}>Try now</Button>}
    </div>
  );
}

/** Says what is wrong with the connection, and asks for whatever would mend it. */
export function ConnectionStatus() {
  const status = server.status.value;
  const refusal = server.refusal.value;
  if (status === "online" && isRelayCutOff.value)
    return <Banner>This relay has lost its feed. What you see may be out of date.</Banner>;
  if (status === "online" && outage.value.includes("database"))
    return <Banner>The server has lost its database. Moves wait, and all clocks stand.</Banner>;
  if (status === "online" && outage.value.includes("broker"))
    return <Banner>Play goes on, but searches and hints may be missing for a while.</Banner>;
  if (status !== "lost" && status !== "refused") {
    if (!server.heartbeat.isSilent.value) return null;
    return <Banner retries>The server does not answer. What you see may be out of date.</Banner>;
  }
  if (refusal?.code === "bad_key") {
    // A code may stand in for the key.
    if (route.value.page === "link" && !isSigningIn.value) return null;
    return (
      <PromptDialog
        title="This server needs a key"
        label="Key"
        action="Connect"
        maxLength={256}
        secret
        onAnswer={unlock}
      >
        {hasKey.value ? "That key was not accepted. " : ""}Ask whoever runs the server for it, or{" "}
        <a href="#/link">sign in with a code</a>.
      </PromptDialog>
    );
  }
  if (refusal?.code === "bad_name") {
    return (
      <PromptDialog
        title="Choose another name"
        label="Your name"
        action="Save"
        maxLength={64}
        onAnswer={rename}
      >
        {refusal.message}
      </PromptDialog>
    );
  }
  const lost = me.value ? "The connection was lost." : "The server does not answer.";
  return (
    <Banner retries>
      {refusal?.message ?? lost} {status === "lost" && "Reconnecting…"}
    </Banner>
  );
}
