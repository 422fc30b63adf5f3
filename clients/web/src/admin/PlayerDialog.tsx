import { useState } from "preact/hooks";
import type { ClientMessage, PlayerRecord, SignInCodes } from "../protocol/messages";
import { isOperator } from "../protocol/session";
import { Button } from "../ui/Button";
import { CarefulButton } from "../ui/CarefulButton";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { act } from "./act";
import { RoleSelect } from "./RoleSelect";

type Action = Extract<ClientMessage, { type: "manage_player" }>["action"];

interface Props {
  record: PlayerRecord;
  onCodes: (codes: SignInCodes) => void;
  onClose: () => void;
}

export function PlayerDialog({ record, onCodes, onClose }: Props) {
  const [name, setName] = useState(record.name);
  const [role, setRole] = useState(record.role);
  const who = record.player;
  const manage = (action: Action, done: string, more = {}) =>
    act({ type: "manage_player", who, action, ...more }, `${record.name} ${done}.`);

  // The dialog closes first, since it would cover what the server says.
  const closing = (work: () => unknown) => () => {
    history.back();
    work();
  };

  async function save() {
    if (role !== record.role) await manage("role", `has the role of ${role}`, { role });
    if (name !== record.name) await manage("rename", "is renamed", { name });
  }

  const reissue = () => act({ type: "reissue", who }).then((codes) => codes && onCodes(codes));
  return (
    <Dialog title={record.name} onClose={onClose} onSubmit={closing(save)}>
      <TextField label="Name" value={name} maxLength={64} required onChange={setName} />
      {isOperator.value && <RoleSelect value={role} onChange={setRole} />}
      <div class="actions-row">
        {record.kind === "human" && (
          <CarefulButton label="Make a new code" onConfirm={closing(reissue)} />
        )}
        <CarefulButton
          label="Sign out everywhere"
          onConfirm={closing(() => manage("revoke", "is signed out"))}
        />
        {isOperator.value && record.banned && (
          <Button onClick={closing(() => manage("unban", "may come back"))}>Unban</Button>
        )}
        {isOperator.value && !record.banned && (
          <CarefulButton label="Ban" onConfirm={closing(() => manage("ban", "is banned"))} />
        )}
        <CarefulButton label="Delete" onConfirm={closing(() => manage("delete", "is deleted"))} />
      </div>
      <footer>
        <Button type="submit" look="primary">
          Save
        </Button>
      </footer>
    </Dialog>
  );
}
