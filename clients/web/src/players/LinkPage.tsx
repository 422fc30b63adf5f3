import { useState } from "preact/hooks";
import type { Route } from "../app/routes";
import { me, signIn } from "../protocol/session";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { useTitle } from "../ui/hooks";
import { notify } from "../ui/Notices";

/** It asks first: a link from a stranger would otherwise cost this browser its player. */
export function LinkPage({ route }: { route: Route }) {
  useTitle("Sign in");
  const [code, setCode] = useState(route.id);
  const [problem, setProblem] = useState<string | null>(null);

  async function accept() {
    await signIn(code);
    location.replace("#/");
    const { name, role } = me.value ?? {};
    notify(`You are ${name} on this device${role === "player" ? "" : `, as ${role}`}.`);
  }

  function submit(event: Event) {
    event.preventDefault();
    accept().catch((error) => setProblem(error.message));
  }

  return (
    <form class="error-page card stack" onSubmit={submit}>
      <h1>Sign in on this device?</h1>
      <p class="muted">
        An invitation gives you its role. With any other code this browser becomes the player that
        it is for
        {me.value ? `, and the matches and ratings of ${me.value.name} stay behind.` : "."}
      </p>
      {!route.id && (
        <TextField
          label="Your code"
          value={code}
          onChange={setCode}
          maxLength={64}
          required
          autocomplete="off"
        />
      )}
      {problem && (
        <p class="problem" role="alert">
          {problem} {route.id && "Ask for a new one."}
        </p>
      )}
      {!(problem && route.id) && (
        <Button type="submit" look="primary">
          Sign in
        </Button>
      )}
      <a href="#/">Back to the lobby</a>
    </form>
  );
}
