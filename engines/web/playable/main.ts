const PAGES: Partial<Record<string, () => Promise<unknown>>> = {
  '?three': () => import('./three.js'),
  '?orbit': () => import('./orbit.js'),
};

await (PAGES[location.search]?.() ?? import('./babylon.js'));

export {};
