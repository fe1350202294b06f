// What the tests run in the page. Each measures, and its test judges.

export * from '../conformance/fight.js';
export * from '../studio/cameras.js';
export * from '../studio/duels.js';
export * from '../studio/loops.js';
export * from '../studio/meddling.js';
export * from '../studio/scenery.js';
export * from './bench.js';
export * from './faults.js';
export * from './fights.js';
export * from './heads.js';
