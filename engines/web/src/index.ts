export * from './crowd.js';
export * from './fight.js';
export * from './head.js';
export * from './lines.js';
export type * from './staging-types.js';
export { Staging } from './staging.js';
export * from './state.js';
export * from './toml.js';
