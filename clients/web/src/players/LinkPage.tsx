import { useState } from "preact/hooks";
import type { Route } from "../app/routes";
import { me, signIn } from "../protocol/session";
import { Button } from "../ui/Button";
import { useTitle } from "../ui/hooks";
import { notify } from "../ui/Notices";

/** It asks first: a link from a stranger would otherwise cost this browser its player. */
export function LinkPage({ route }: { route: Route }) {
  useTitle("Sign in");
  const [problem, setProblem] = useState<string | null>(null);
  async function accept() {
    await signIn(route.id);
    location.replace("#/");
    notify(`You are ${me.value?.name} on this device too.`);
  }
  return (
    <section class="error-page card stack">
      <h1>Sign in on this device?</h1>
      <p class="muted">
        This browser becomes the player that the link is for.
        {me.value && ` It stops being ${me.value.name}, whose matches and ratings stay behind.`}
      </p>
      {problem ? (
        <p class="problem" role="alert">
          {problem} Ask for a new one.
        </p>
      ) : (
        <Button look="primary" onClick={() => accept().catch((error) => setProblem(error.message))}>
          Sign in
        </Button>
      )}
      <a href="#/">Back to the lobby</a>
    </section>
  );
}
