import { serve } from './serve.js';

const site = await serve('playable/main.ts');
console.log(`Open ${site.url} and press Ctrl+C to stop`);
process.once('SIGINT', () => void site.close());
