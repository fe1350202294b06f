// Loaders rename nodes, and a game knows them by the names in its file.

/** A node of either engine. */
export interface Named {
  readonly name: string;
  readonly parent?: Named | null;
  readonly userData?: { name?: unknown };
}

/** What a rigger adds after a dot, as in `spine.001` below `spine`. */
const RIGGERS_SUFFIX = /^(\d+|[LR])(\.|$)/;

/**
 * The name that a node had in its file. three.js keeps that in `userData`. Babylon.js calls a copy
 * "Clone of X" or, below a node that is cloned, "PARENT.X".
 */
export function fileNameOf({ name, parent, userData }: Named): string {
  if (typeof userData?.name === 'string') return userData.name;
  const tail = parent && name.startsWith(`${parent.name}.`) && name.slice(parent.name.length + 1);
  return (tail && !RIGGERS_SUFFIX.test(tail) ? tail : name).replace(
    /^(Clone of |instance of )+/,
    '',
  );
}

/**
 * The first of `nodes` that has this name in the engine, or else had it in its file. Failing those,
 * the marks that three.js strips are ignored, and then a prefix that the game gave to a copy.
 */
export function findNamed<Node extends Named>(
  nodes: readonly Node[],
  name: string,
): Node | undefined {
  const plain = (text: string): string => text.replace(/\s/g, '_').replace(/[.:/[\]]/g, '');
  const endings = [' ', '_', '.', '-'].map((mark) => mark + name);
  return (
    nodes.find((node) => node.name === name) ??
    nodes.find((node) => fileNameOf(node) === name) ??
    nodes.find((node) => plain(fileNameOf(node)) === plain(name)) ??
    nodes.find((node) => endings.some((ending) => node.name.endsWith(ending)))
  );
}
