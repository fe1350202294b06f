// What the tests run in the page. Each measures, and its test judges.

export * from './bench.js';
export * from './faults.js';
export * from './fights.js';
export * from './heads.js';
