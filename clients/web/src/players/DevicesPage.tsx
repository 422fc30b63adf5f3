import { useEffect, useState } from "preact/hooks";
import { fullLink, go } from "../app/routes";
import type { Linked } from "../protocol/messages";
import { me, server } from "../protocol/session";
import { Button } from "../ui/Button";
import { CarefulButton } from "../ui/CarefulButton";
import { plural } from "../ui/format";
import { useTitle } from "../ui/hooks";
import { notify, showError } from "../ui/Notices";
import { QrCode } from "../ui/QrCode";
import { SharedLink } from "../ui/SharedLink";
import "../standings/standings.css";

function LinkToDevice({ code, seconds }: Linked) {
  const link = fullLink(`#/link/${code}`);
  return (
    <>
      <QrCode text={link} label="The link as a QR code" />
      <SharedLink label="Link for another device" link={link} />
      <p class="muted small">
        It works once, within {plural(Math.round(seconds / 60), "minute")}. Whoever opens it becomes
        you, so show it to nobody else.
      </p>
    </>
  );
}

export function DevicesPage() {
  useTitle("Your devices");
  const [linked, setLinked] = useState<Linked | null>(null);
  useEffect(() => {
    const timer = linked && setTimeout(() => setLinked(null), 1000 * linked.seconds);
    return () => clearTimeout(timer ?? undefined);
  }, [linked]);

  async function signOut(others: boolean) {
    await server.request({ type: "sign_out", others });
    setLinked(null);
    if (others) notify("Your other devices are signed out.");
    else go("#/");
  }

  return (
    <div class="standings stack">
      <h1>Your devices</h1>
      <p class="muted">
        Be {me.value?.name} on a phone or another computer too, with the same matches and ratings.
      </p>
      <div class="halves">
        <section class="card stack" aria-label="Another device">
          <h2>Another device</h2>
          {linked && <LinkToDevice {...linked} />}
          <Button
            look={linked ? undefined : "primary"}
            icon="link"
            onClick={() => server.request({ type: "link" }).then(setLinked, showError)}
          >
            {linked ? "Make a new link" : "Make a link"}
          </Button>
        </section>
        <section class="card stack" aria-label="Sign out">
          <h2>Sign out</h2>
          <Button onClick={() => signOut(true).catch(showError)}>Sign out the other devices</Button>
          <CarefulButton
            label="Sign out of this browser"
            onConfirm={() => signOut(false).catch(showError)}
          />
          <p class="muted small">
            The only ways back in are a link from another device, or a sign-in code from whoever
            runs the server.
          </p>
        </section>
      </div>
    </div>
  );
}
