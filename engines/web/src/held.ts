import type { Home } from './home.js';

/** @internal A fight's saved state, and the module that it is in. */
export interface Held {
  readonly home?: Home<unknown>;
  readonly handle?: { address(): number; size(): number };
}

function memoryOf({ home, handle }: Held): Uint8Array {
  if (!home || !handle) throw new TypeError('this is not what a fight has saved');
  const [address, size] = [handle.address(), handle.size()];
  return new Uint8Array(home.floats.buffer, address, size);
}

/** @internal From one module to another, which lay it out alike. */
export function copyState(from: Held, to: Held): void {
  memoryOf(to).set(memoryOf(from));
}
