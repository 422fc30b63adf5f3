import { signal } from "@preact/signals";
import type { LabNode } from "../../protocol/messages";

/** The node that the viewer has picked, and the branches that they have collapsed. */
export class Attention {
  readonly folded = signal<ReadonlySet<number>>(new Set());
  private readonly picked = signal<number | null>(null);

  /** Null too when stepping back has removed the node. */
  pickedIn(nodes: LabNode[]): number | null {
    const id = this.picked.value;
    return id !== null && id < nodes.length ? id : null;
  }

  pick(id: number | null): void {
    this.picked.value = id;
  }

  clear(): void {
    this.picked.value = null;
    this.folded.value = new Set();
  }

  /** Collapses a branch, or shows it again. */
  fold(id: number): void {
    const folded = new Set(this.folded.value);
    if (!folded.delete(id)) folded.add(id);
    this.folded.value = folded;
  }
}
