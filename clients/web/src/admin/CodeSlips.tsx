import { fullLink } from "../app/routes";
import type { SignInCodes } from "../protocol/messages";
import { Button } from "../ui/Button";
import { plural } from "../ui/format";
import { QrCode } from "../ui/QrCode";

/** Slips to print, cut out and hand round. */
export function CodeSlips({ codes, known, onClose }: SignInCodes & { onClose: () => void }) {
  return (
    <div class="standings stack">
      <div class="stack not-on-paper">
        <h1>Sign-in codes</h1>
        <p class="muted">
          {plural(codes.length, "new code")}. They are shown only now, so print them.
          {known > 0 && ` ${known} who were in the class already keep theirs.`}
        </p>
        <div class="actions-row">
          <Button look="primary" disabled={!codes.length} onClick={() => print()}>
            Print
          </Button>
          <Button onClick={onClose}>Done</Button>
        </div>
      </div>
      <ul class="slips" aria-label="Codes">
        {codes.map(({ player, name, code }) => (
          <li key={player}>
            <div class="wraps">
              <b>{name}</b>
              <code>{code}</code>
              <small>{fullLink("#/link")}</small>
            </div>
            <QrCode text={fullLink(`#/link/${code}`)} label={`The code of ${name}`} />
          </li>
        ))}
      </ul>
    </div>
  );
}
