import { useState } from "preact/hooks";
import type { Welcome } from "../protocol/messages";
import { me, readOnly, rename, server } from "../protocol/session";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { showError } from "../ui/Notices";
import { PromptDialog } from "./PromptDialog";
import { pages } from "./pages";
import { go, playerAddress, route } from "./routes";
import { switchTheme, theme } from "./theme";
import "./Header.css";

const DEVICES = "#/devices";
const SIGN_IN = "#/link";

function Logo() {
  return (
    <svg viewBox="4 3 24 25" aria-hidden="true">
      <path class="other" d="M16 8 9 16l4.5 8" />
      <path d="m16 8 7 8-1 8" />
      <circle class="other" cx="9" cy="16" r="2.2" />
      <circle class="other" cx="13.5" cy="24" r="1.6" />
      <circle cx="16" cy="8" r="2.8" />
      <circle cx="23" cy="16" r="2.4" />
      <circle cx="22" cy="24" r="2" />
    </svg>
  );
}

function Name({ name, player, fixed_name }: Welcome) {
  const [asking, setAsking] = useState(false);
  function leave(event: MouseEvent) {
    event.preventDefault();
    go((event.currentTarget as HTMLAnchorElement).hash);
    setAsking(false);
  }
  async function signOut() {
    await server.request({ type: "sign_out" });
    go(SIGN_IN);
  }

  const links = (
    <>
      <a href={playerAddress(player)} onClick={leave}>
        Your page
      </a>
      {" · "}
      <a href={DEVICES} onClick={leave}>
        Your devices
      </a>
      {" · "}
      <a href={SIGN_IN} onClick={leave}>
        Sign in with a code
      </a>
    </>
  );
  const close = () => setAsking(false);
  return (
    <>
      <Button
        look="quiet"
        icon="human"
        class="name"
        aria-label={`${name}: ${fixed_name ? "sign out" : "change your name"}`}
        onClick={() => setAsking(true)}
      >
        <span class="clip">{name}</span>
      </Button>
      {asking && fixed_name && (
        <Dialog title={name} onClose={close} onSubmit={() => signOut().catch(showError)}>
          <p class="muted">
            Sign out before you leave a shared computer. You need a code to sign in again. {links}
          </p>
          <footer>
            <Button type="submit" look="primary">
              Sign out
            </Button>
          </footer>
        </Dialog>
      )}
      {asking && !fixed_name && (
        <PromptDialog
          title="Change your name"
          label="Your name"
          initial={name}
          maxLength={64}
          action="Save"
          onClose={close}
          onAnswer={(wanted) => {
            rename(wanted);
            close();
          }}
        >
          There is no sign-up: this browser keeps your name and your seats. {links}
        </PromptDialog>
      )}
    </>
  );
}

export function Header() {
  const isDark = theme.value === "dark";
  return (
    <header class="header">
      <a class="brand" href="#/" aria-label="Playout">
        <Logo />
        <span>Playout</span>
      </a>
      <nav aria-label="Pages">
        {pages.value
          .filter(({ label, notOnRelay }) => label && !(notOnRelay && readOnly.value))
          .map(({ name, label }) => (
            <a
              key={name}
              href={`#/${name}`}
              aria-current={name === route.value.page ? "page" : undefined}
            >
              {label}
            </a>
          ))}
      </nav>
      {me.value && !readOnly.value && <Name {...me.value} />}
      <IconButton
        icon={isDark ? "sun" : "moon"}
        label={isDark ? "Light theme" : "Dark theme"}
        onClick={switchTheme}
      />
    </header>
  );
}
