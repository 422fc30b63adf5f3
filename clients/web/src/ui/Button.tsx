import type { ButtonHTMLAttributes } from "preact";
import { classes } from "./format";
import { Icon, type IconName } from "./Icon";
import "./Button.css";

interface Props extends ButtonHTMLAttributes<HTMLButtonElement> {
  icon?: IconName;
  look?: "primary" | "quiet" | "danger";
}

export function Button({ icon, look, children, ...rest }: Props) {
  return (
    <button type="button" {...rest} class={classes("button", look, rest.class)}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: Props & { label: string }) {
  return <Button look="quiet" class="square" aria-label={label} title={label} {...rest} />;
}
