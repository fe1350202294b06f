// The WebAssembly module of the heads that are in no crowd.

import { BASE64 } from './generated/head-bytes.js';
import { Head, Interests, Model, initSync } from './generated/head.js';
import { Home } from './home.js';

/** @internal A head's own module, or its crowd's. */
export type HeadHome = Home<{
  Head: typeof Head;
  Interests: typeof Interests;
  Model: typeof Model;
}>;

let home: HeadHome | undefined;

/** @internal */
export function ownHome(): HeadHome {
  return (home ??= new Home(initSync, BASE64, { Head, Interests, Model }));
}
