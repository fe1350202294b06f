// Prints the hash that a build of hash_wasm.rs gives: node hash.mjs hash_wasm.wasm
import { readFileSync } from "node:fs";

const compiled = new WebAssembly.Module(readFileSync(process.argv[2]));
const play = /** @type {() => bigint} */ (new WebAssembly.Instance(compiled).exports.rig_portable_hash);
console.log(BigInt.asUintN(64, play()).toString(16).padStart(16, "0"));
