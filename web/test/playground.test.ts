// Drives the playground in headless Chromium, and leaves a screenshot in dist/playground.png.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { WIDTH } from '../playground/level.js';
import { servePlayground } from '../playground/server.js';

const PINK = [0xff, 0x6f, 0xae];

function findChromium(): string {
  return (
    process.env.CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium']).toString().trim()
  );
}

/** A figure on the page, once it has had time to be refreshed. */
async function figure(page: Page, id: string): Promise<number> {
  await page.evaluate(async () => {
    for (let frame = 0; frame < 20; frame++) await new Promise(requestAnimationFrame);
  });
  return parseFloat((await page.innerText(`#${id}`)).replace(',', ''));
}

function colourAt(page: Page, x: number, y: number): Promise<number[]> {
  return page.locator('#view').evaluate(
    (canvas: HTMLCanvasElement, place) => {
      const [left, top] = place.map((share) => share * canvas.width);
      const pixel = canvas.getContext('2d')?.getImageData(left, top, 1, 1).data ?? [];
      return [...pixel].slice(0, 3);
    },
    [x / WIDTH, y / WIDTH],
  );
}

async function drag(page: Page, from: number[], to: number[]): Promise<void> {
  const box = await page.locator('#view').boundingBox();
  assert.ok(box);
  const moveTo = ([x, y]: number[]): Promise<void> =>
    page.mouse.move(box.x + (x * box.width) / WIDTH, box.y + (y * box.width) / WIDTH);
  await moveTo(from);
  await page.mouse.down();
  await moveTo(to);
  await page.mouse.up();
}

async function checkRunning(page: Page): Promise<void> {
  await page.getByText('portable').waitFor();
  assert.ok((await figure(page, 'lines')) > 0);
  assert.match(await page.innerText('#total'), /^\d+\.\d\d ms$/);
  await page.screenshot({ path: fileURLToPath(new URL('../playground.png', import.meta.url)) });
}

async function checkBullets(page: Page): Promise<void> {
  await page.fill('#bullets', '5000');
  assert.equal(await figure(page, 'escaped'), 0);
  await page.fill('#bullets', '0');
}

/** With the crowd paused, only the wall can change who sees whom. */
async function checkDragging(page: Page): Promise<void> {
  await page.fill('#agents', '400');
  await page.check('#paused');
  const withWall = await figure(page, 'lines');
  assert.deepEqual(await colourAt(page, 500, 300), PINK);
  await drag(page, [500, 300], [5, 300]);
  assert.ok((await figure(page, 'lines')) > withWall);
  assert.deepEqual(await colourAt(page, 5, 300), PINK);
  assert.notDeepEqual(await colourAt(page, 500, 300), PINK);
}

await test('the playground runs, keeps its bullets in, and lets the wall be dragged', async (t) => {
  const server = await servePlayground();
  t.after(server.close);
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic'],
  });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  const errors: Error[] = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(server.url);
  await checkRunning(page);
  await checkBullets(page);
  await checkDragging(page);
  assert.deepEqual(errors, []);
  assert.ok(await page.isHidden('#problem'));
});
