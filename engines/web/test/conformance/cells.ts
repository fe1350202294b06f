// The suite's rows, in Node and in the page.

import type { Row } from '../page/world.js';

/** A row of `cases.csv`, with the text of its three TOML files, which is empty for none. */
export interface Case {
  name: string;
  preset: string;
  classic: boolean;
  config: string;
  stage: string;
  shots: string;
  seed: number;
  hz: number;
  clip: string;
  log: Row[];
  baked: Row[];
}

/** A row that knows which of its columns have been read, so that none can be passed over. */
export class Cells {
  readonly #row: Row;
  readonly #unread: Set<string>;

  constructor(row: Row) {
    this.#row = row;
    this.#unread = new Set(Object.keys(row));
  }

  text(column: string): string {
    if (!(column in this.#row)) throw new Error(`there is no column ${column}`);
    this.#unread.delete(column);
    return this.#row[column];
  }

  /** An empty cell is NaN. */
  number(column: string): number {
    return parseFloat(this.text(column));
  }

  /** The columns that end in x, y and z. */
  vector(prefix: string): [number, number, number] {
    return [this.number(`${prefix}x`), this.number(`${prefix}y`), this.number(`${prefix}z`)];
  }

  choice<Choice extends string>(column: string, choices: readonly Choice[]): Choice {
    const found = choices.find((choice) => choice === this.text(column));
    if (found === undefined)
      throw new Error(`${column} is "${this.text(column)}", which is unknown`);
    return found;
  }

  /** The words of each event. */
  events(): string[][] {
    const all = this.text('events').split(' & ').filter(Boolean);
    return all.map((event) => event.split(' '));
  }

  /** @throws If a column has not been read. */
  finish(): void {
    if (this.#unread.size > 0) throw new Error(`unknown columns: ${[...this.#unread].join(', ')}`);
  }
}
