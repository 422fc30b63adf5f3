import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { fullLink } from "../app/routes";
import { isOperator } from "../protocol/session";
import { Button } from "../ui/Button";
import { CarefulButton } from "../ui/CarefulButton";
import { IntegerField } from "../ui/fields";
import { SharedLink } from "../ui/SharedLink";
import { act } from "./act";
import { type Role, RoleSelect } from "./RoleSelect";

export function Invitations() {
  const [role, setRole] = useState<Role>("player");
  const uses = useSignal(1);
  const [code, setCode] = useState<string>();
  const invite = async () => setCode((await act({ type: "invite", role, uses: uses.value }))?.code);

  async function withdraw() {
    if (await act({ type: "withdraw_invitations" }, "All invitations are withdrawn."))
      setCode(undefined);
  }

  return (
    <section class="card stack" aria-label="Invitations">
      <h2>Invitations</h2>
      <p class="muted small">One lasts a week, and stands in for the server's key.</p>
      <RoleSelect value={role} onChange={setRole} />
      <IntegerField
        label="How many can use it"
        value={uses.value}
        min={1}
        max={100_000}
        onChange={(count) => (uses.value = count)}
      />
      {code && <SharedLink label="Invitation link" link={fullLink(`#/link/${code}`)} />}
      <div class="actions-row">
        <Button look="primary" icon="link" onClick={invite}>
          Make an invitation
        </Button>
        {isOperator.value && <CarefulButton label="Withdraw all" onConfirm={withdraw} />}
      </div>
    </section>
  );
}
