export * from './crowd.js';
export * from './fight.js';
export * from './head.js';
export * from './staging.js';
export * from './state.js';
export * from './toml.js';
