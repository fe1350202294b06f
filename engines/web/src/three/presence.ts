import type { Object3D } from 'three';

const everAdded = new WeakSet<Object3D>();

/**
 * Brings a node's world matrix up to date, and gives it. three.js disposes of no node, so one is
 * gone when it has had a parent and has none now.
 */
export function matrixOf(node: Object3D): ArrayLike<number> | undefined {
  if (node.parent) everAdded.add(node);
  else if (everAdded.has(node)) return undefined;
  node.updateWorldMatrix(true, false);
  return node.matrixWorld.elements;
}
