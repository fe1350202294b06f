// A visit to the playground, as its archive has it, in a subfolder of a static host.

import assert from 'node:assert/strict';
import { basename, dirname } from 'node:path';
import { after } from 'node:test';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { serveFolder } from '../../tools/serve.js';
import { launchChromium } from '../browser.js';

/** It has few pixels, as they are drawn with no graphics card. */
const SCREEN = { viewport: { width: 760, height: 420 }, deviceScaleFactor: 0.25 };

export const FOLDER = process.env.RIG_PLAYGROUND ?? assert.fail('RIG_PLAYGROUND is not set');
const [site, browser] = await Promise.all([serveFolder(dirname(FOLDER)), launchChromium()]);
export const HOME = `${site.url}${basename(FOLDER)}/`;
after(() => Promise.all([browser.close(), site.close()]));

/** Runs `use` in a new profile. It fails if the page throws, or asks for anything but its own files. */
export async function visit(
  options: BrowserContextOptions,
  use: (visitor: Visitor) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext({ ...SCREEN, ...options });
  context.setDefaultTimeout(90_000);
  const [page, faults] = [await context.newPage(), new Array<string>()];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => {
    const isOwn =
      /^(blob:|data:|file:)/.test(request.url()) ||
      /^(|\w+\.(js|css))$/.test(request.url().replace(HOME, ''));
    if (!isOwn || request.method() !== 'GET') faults.push(request.url());
  });
  try {
    await use(new Visitor(page));
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export class Visitor {
  constructor(readonly page: Page) {}

  async arrive(url = HOME): Promise<void> {
    await this.page.goto(url);
    await this.page.locator('#loading').waitFor({ state: 'detached' });
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  labelled(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  /** It waits for no frames, which are slow to come without a graphics card. */
  async press(...controls: (string | Locator)[]): Promise<void> {
    for (const it of controls)
      await (typeof it === 'string' ? this.button(it) : it).dispatchEvent('click');
  }

  async sees(text: string | RegExp): Promise<void> {
    await this.page.getByText(text).first().waitFor();
  }

  /** A number stands for so many bytes of nothing. */
  async drop(name: string, contents: string | Uint8Array | number): Promise<void> {
    const given =
      typeof contents === 'number' ? contents : Buffer.from(contents).toString('base64');
    await this.page.evaluate(
      ([name, given]) => {
        const bytes =
          typeof given === 'number'
            ? new Uint8Array(given)
            : Uint8Array.from(atob(given), (it) => it.charCodeAt(0));
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([bytes], name));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      },
      [name, given] as const,
    );
  }

  /** The notice is caught as it comes, as one slow frame may outlast it. */
  async open(name: string, contents: string | Uint8Array): Promise<void> {
    const told = await this.page.locator('.notices').evaluateHandle((notices) => {
      const texts: string[] = [];
      new MutationObserver(() => {
        for (const it of notices.querySelectorAll('.done, .error')) texts.push(it.textContent);
      }).observe(notices, { childList: true });
      return texts;
    });
    await this.drop(name, contents);
    const outcome = await this.page.waitForFunction(
      ([texts, name]) => texts.find((text) => text.includes(name)),
      [told, name] as const,
    );
    assert.match((await outcome.jsonValue()) ?? '', /^Opened/);
  }

  async frames(count: number): Promise<void> {
    for (let frame = 0; frame < count; frame++)
      await this.page.evaluate('new Promise(requestAnimationFrame)');
  }

  /** Where the debug readout has `P1`, `P2` or the `Eye`, after some more frames. */
  async place(who: string, frames = 2): Promise<number[]> {
    await this.frames(frames);
    const lines = (await this.labelled('Readout').innerText()).split('\n');
    return (lines.find((line) => line.startsWith(who)) ?? assert.fail(who))
      .split(/ +/)
      .slice(1)
      .map(Number);
  }

  /** Waits for it to be somewhere. */
  async until(who: string, isThere: (place: number[]) => boolean): Promise<void> {
    for (let frame = 0, place; !isThere((place = await this.place(who, 1))); frame++) {
      assert.ok(frame < 300, `${who} stays at ${place.join(' ')}`);
    }
  }
}
