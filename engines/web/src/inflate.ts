/** @internal */
export { inflateSync } from 'fflate';
