export * from './fight.js';
export * from './head.js';
