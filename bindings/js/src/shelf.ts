import { c } from "./calls.js";
import { Scope } from "./library.js";
import { placeTable } from "./table.js";

/** Holds the strongest table that any of its contexts has had, and lends it to all of them. */
export class Shelf {
  /** The handles of the taquin_context objects that borrow it. */
  readonly #borrowers = new Set<number>();
  #scope = new Scope();
  #table = 0;
  #strength = 0;

  /** Tells whether a table would replace the present one. */
  wants(strength: number): boolean {
    return strength > this.#strength;
  }

  /** Copies in a table's bytes, which must not be in the library's memory. */
  put(bytes: Uint8Array): void {
    const scope = new Scope();
    this.#table = placeTable(scope, bytes);
    this.#strength = c.table_describe(this.#table).info.strength;
    for (const context of this.#borrowers) c.context_use_table(context, this.#table);
    this.#scope.close();
    this.#scope = scope;
  }

  lend(context: number): void {
    c.context_use_table(context, this.#table);
    this.#borrowers.add(context);
  }

  forget(context: number): void {
    this.#borrowers.delete(context);
  }

  close(): void {
    this.#scope.close();
  }
}
