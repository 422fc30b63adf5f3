import { Button } from "./Button";
import { copy } from "./files";

/** A link to pass on, with a word of warning where it would work on no other machine. */
export function SharedLink({ label, link }: { label: string; link: string }) {
  return (
    <>
      <div class="spread">
        <input
          type="text"
          readOnly
          aria-label={label}
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <Button icon="link" onClick={() => copy("link", link, "Copy the link from its field.")}>
          Copy
        </Button>
      </div>
      {/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname) && (
        <p class="muted small">
          It works only on this machine. For others, run <code>playout up --host 0.0.0.0</code> and
          open the page by the machine's own address.
        </p>
      )}
    </>
  );
}
