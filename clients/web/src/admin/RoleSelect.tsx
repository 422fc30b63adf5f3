import type { PlayerRecord } from "../protocol/messages";
import { isOperator } from "../protocol/session";
import { Select } from "../ui/fields";

export type Role = PlayerRecord["role"];

const ROLES: [Role, string][] = [
  ["spectator", "Spectator: watches"],
  ["player", "Player"],
  ["organiser", "Organiser: runs tournaments and a class"],
  ["operator", "Operator: may do anything"],
];

export function RoleSelect({ value, onChange }: { value: Role; onChange: (role: Role) => void }) {
  const options = isOperator.value ? ROLES : ROLES.slice(0, 2);
  return (
    <Select
      label="Role"
      value={value}
      options={options}
      onChange={(role) => onChange(role as Role)}
    />
  );
}
