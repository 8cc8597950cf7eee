// Drives the playground in headless Chromium, and leaves a screenshot of each screen in dist.
import assert from 'node:assert/strict';
import { test, type TestContext } from 'node:test';
import { COLOURS } from '../playground/colours.js';
import { HEIGHT, type Point, TILE, WIDTH } from '../playground/level.js';
import { servePlayground } from '../playground/server.js';
import { launch } from './browser.js';
import { type SCREENS, Visit } from './page.js';
import { ALL, inWeb } from './room.js';

/** The middle of the wall, as it starts. */
const WALL = { x: 610, y: 295 };

const server = await servePlayground();
const browser = await launch();

async function open(t: TestContext, screen: keyof typeof SCREENS): Promise<Visit> {
  const visit = await Visit.open(browser, server.url, screen);
  t.after(async () => {
    await visit.page.close();
    assert.deepEqual(visit.errors, []);
  });
  await visit.page.screenshot({ path: inWeb(`dist/${screen}.png`) });
  return visit;
}

/** Counts the calls that add to a path or fill a rectangle, while `act` runs. */
async function countDrawing({ page }: Visit, act: () => Promise<unknown>): Promise<number> {
  const counter = await page.evaluateHandle(() => {
    const count = { calls: 0 };
    const pen = CanvasRenderingContext2D.prototype;
    for (const name of ['lineTo', 'arc', 'fillRect']) {
      const original = Reflect.get(pen, name) as (...values: number[]) => void;
      Reflect.set(pen, name, function (this: unknown, ...values: number[]) {
        count.calls++;
        original.apply(this, values);
      });
    }
    return count;
  });
  await act();
  return counter.evaluate(({ calls }) => calls);
}

async function onLaptop(t: TestContext): Promise<void> {
  const visit = await open(t, 'laptop');
  const { page } = visit;

  await t.test('the level and every control are in sight', async () => {
    for (const part of ['h1', '#view', 'form']) assert.ok(await visit.isOnScreen(part), part);
  });

  await t.test('the light follows the pointer, and lifts the fog', async () => {
    const before = await visit.find(COLOURS.unexplored);
    await visit.mouseTo({ x: 170, y: 150 });
    await visit.assertAt(COLOURS.lamp, { x: 170, y: 150 });
    assert.ok((await visit.find(COLOURS.unexplored)).pixels < before.pixels);
    assert.ok((await visit.find(COLOURS.lidar)).pixels > 0);
  });

  await t.test('the wall returns to the pointer after an edge has stopped it', async () => {
    await visit.mouseTo(WALL);
    await page.mouse.down();
    await visit.mouseTo({ x: 300, y: 5 });
    await visit.assertAt(COLOURS.wall, { x: 300, y: 75 });
    await visit.mouseTo({ x: 420, y: 300 });
    await page.mouse.up();
    await visit.assertAt(COLOURS.wall, { x: 420, y: 300 });
  });

  await t.test('the keyboard moves the wall and the light', async () => {
    await page.focus('#view');
    for (const key of ['ArrowRight', 'ArrowUp', 'e', 'd']) await page.keyboard.press(key);
    await visit.assertAt(COLOURS.wall, { x: 430, y: 290 });
    await visit.assertAt(COLOURS.lamp, { x: WALL.x + 20, y: WALL.y });
  });

  await t.test('tiles are built and dug', async () => {
    await page.uncheck('#show-fog');
    const solidAfter = async (tool: string): Promise<number> => {
      await page.getByText(tool, { exact: true }).click();
      await visit.mouseTo({ x: 470, y: 550 });
      await page.mouse.down();
      await visit.mouseTo({ x: 570, y: 550 });
      await page.mouse.up();
      return (await visit.find(COLOURS.solid)).pixels;
    };
    const before = await solidAfter('Move light');
    assert.ok((await solidAfter('Build')) > before + 2000);
    assert.equal(await solidAfter('Dig'), before);
  });

  await t.test('1,000 agents take little drawing, and a paused level none', async () => {
    const crowded = await countDrawing(visit, async () => {
      await page.locator('#agents').evaluate((slider: HTMLInputElement) => {
        slider.value = '1000';
        slider.dispatchEvent(new Event('input', { bubbles: true }));
      });
      await visit.frames();
    });
    assert.ok(crowded > 1000 && crowded < 5000, `${crowded} calls`);
    assert.equal(await countDrawing(visit, () => visit.frames(5)), 0);
  });

  await t.test('it runs, and keeps its bullets in', async () => {
    await page.fill('#agents', '20');
    await page.fill('#bullets', '2000');
    const before = await visit.find(COLOURS.lidar);
    await page.uncheck('#paused');
    await visit.frames(20);
    await page.check('#paused');
    assert.notDeepEqual(await visit.find(COLOURS.lidar), before);
    assert.equal(await page.innerText('#escaped'), '0');
    assert.match(await page.innerText('#total'), /^\d+\.\d\d ms$/);
  });
}

async function whenPushed(t: TestContext): Promise<void> {
  const visit = await open(t, 'laptop');
  const { page } = visit;
  const picture = (): Promise<string> =>
    page.locator('#view').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const start = await picture();
  const reset = async (): Promise<void> => {
    await page.getByRole('button', { name: 'Reset' }).click();
    await visit.frames();
  };
  const drag = async (tool: string, first: Point, ...rest: Point[]): Promise<void> => {
    await page.getByText(tool, { exact: true }).click();
    await visit.mouseTo(first);
    await page.mouse.down();
    for (const point of rest) await visit.mouseTo(point);
    await page.mouse.up();
  };

  await t.test('the picture shows the pairs in sight', async () => {
    assert.equal(await page.innerText('#pairs'), '2');
    assert.ok((await visit.find(COLOURS.pair)).pixels > 0);
    await page.fill('#agents', '10');
    assert.equal((await visit.find(COLOURS.pair)).pixels, 0);
    assert.equal(await page.innerText('#pairs'), '0');
  });

  await t.test('a ring shows how much of the light the tower sees', async () => {
    const shares = [];
    const rings = [];
    for (const point of [
      { x: 405, y: 260 },
      { x: 438, y: 275 },
      { x: 385, y: 320 },
    ]) {
      await visit.mouseTo(point);
      rings.push((await visit.find(COLOURS.exposure)).pixels);
      shares.push(await page.innerText('#exposure'));
    }
    assert.match(shares.join(' '), /^0% [1-9]\d% 100%$/);
    assert.ok(rings[0] === 0 && rings[1] > 0 && rings[2] > rings[1], rings.join(' '));
  });

  await t.test('smoke dims the light behind it', async () => {
    await reset();
    const behind = { x: 372, y: 440 };
    const dimmed = await visit.brightness(behind);
    await page.uncheck('#show-smoke');
    assert.ok((await visit.brightness(behind)) > dimmed + 40);
  });

  await t.test('the light stays lit and in the open, on faces and in merged solids', async () => {
    await drag('Build', { x: 90, y: 290 }, { x: 190, y: 290 }, { x: 190, y: 200 });
    await page.getByText('Move light').click();
    const inSolids = [
      { x: 80, y: 100 },
      { x: 140, y: 295 },
      { x: 190, y: 210 },
      { x: 2, y: 2 },
    ];
    for (const point of inSolids) {
      await visit.mouseTo(point);
      const lamp = await visit.find(COLOURS.lamp);
      assert.ok(
        Math.min(lamp.x, lamp.y) > TILE && Math.hypot(lamp.x - point.x, lamp.y - point.y) > 7,
      );
      const around = [-12, 12].flatMap((by) => [
        { x: lamp.x + by, y: lamp.y },
        { x: lamp.x, y: lamp.y + by },
      ]);
      const lit = await Promise.all(around.map((near) => visit.brightness(near)));
      assert.ok(Math.max(...lit) > 600, `at ${point.x}, ${point.y}: ${lit.join(' ')}`);
    }
  });

  await t.test('a wall that is stretched and turned can still be grabbed', async () => {
    await drag('Move light', { x: 610, y: 240 }, { x: 30, y: 300 });
    await drag('Move light', { x: 610, y: 350 }, { x: 930, y: 300 });
    for (let turn = 0; turn < 6; turn++) await page.keyboard.press('e');
    const [top, bottom] = await visit.extremes(COLOURS.wall);
    assert.ok(
      top.y > 5 && bottom.y < HEIGHT - 5 && bottom.y - top.y > 500,
      `${top.y} to ${bottom.y}`,
    );
    await drag('Move light', bottom, { x: top.x + 60, y: 100 });
    assert.ok((await visit.extremes(COLOURS.wall))[1].y < 120);
  });

  await t.test(
    '20,000 bullets wait while the level is full, and then keep to a new room',
    async () => {
      await page.fill('#bullets', '20000');
      const rows = Array.from({ length: HEIGHT / TILE }, (_, row) => (row + 0.5) * TILE);
      const corners = rows.flatMap((y, row) =>
        (row % 2 ? [WIDTH - 5, 5] : [5, WIDTH - 5]).map((x) => ({ x, y })),
      );
      await page.getByText('Build', { exact: true }).click();
      await visit.scribble(corners);
      assert.equal((await visit.find(COLOURS.lidar)).pixels, 0);
      await drag(
        'Dig',
        { x: 810, y: 510 },
        { x: 890, y: 510 },
        { x: 890, y: 530 },
        { x: 810, y: 530 },
      );
      await page.uncheck('#paused');
      await visit.frames(5);
      await page.check('#paused');
      const robot = await visit.find(COLOURS.lidar);
      assert.ok(robot.x > 800 && robot.y > 500, `the robot is at ${robot.x}, ${robot.y}`);
      assert.equal(await page.innerText('#escaped'), '0');
    },
  );

  await t.test('Reset brings back the first picture', async () => {
    await reset();
    assert.ok((await picture()) === start);
  });
}

async function onPhone(t: TestContext, screen: 'upright' | 'sideways'): Promise<void> {
  const visit = await open(t, screen);
  const scrolled = (): Promise<number> => visit.page.evaluate(() => scrollY);

  await t.test('the level and the tools fit', async () => {
    for (const part of ['h1', '#view', '.tools']) assert.ok(await visit.isOnScreen(part), part);
    const { width, height } = await visit.box();
    assert.ok(Math.max(width, height) > 480);
  });

  await t.test('a finger near the wall drags it, and a second one changes nothing', async () => {
    const beside = { x: WALL.x + 36, y: WALL.y }; // about 19 pixels away
    const points = [beside, { x: beside.x - 100, y: beside.y - 60 }, { x: 100, y: 500 }];
    const [from, to, other] = await Promise.all(points.map((point) => visit.onScreen(point)));
    await visit.touch('touchStart', from);
    await visit.touch('touchMove', to);
    await visit.touch('touchStart', to, other);
    await visit.touch('touchMove', to, { x: other.x + 30, y: other.y + 30 });
    await visit.touch('touchEnd');
    await visit.assertAt(COLOURS.wall, { x: WALL.x - 100, y: WALL.y - 60 });
    assert.equal(await scrolled(), 0);
  });

  await t.test('a swipe on the level scrolls the page', async () => {
    const { x, y } = await visit.onScreen({ x: 860, y: 540 });
    await visit.touch('touchStart', { x, y });
    for (const up of [30, 70, 120]) await visit.touch('touchMove', { x, y: y - up });
    await visit.touch('touchEnd');
    assert.ok((await scrolled()) > 20);
  });
}

async function whileLoading(): Promise<void> {
  const page = await browser.newPage();
  const request = new Promise<() => Promise<void>>((resolve) => {
    void page.route('**/segcast.wasm', (route) => {
      resolve(() => route.fulfill({ status: 503 }));
    });
  });
  await page.goto(new URL('/', server.url).href);
  const fail = await request;
  assert.ok(await page.getByText('Loading segcast').isVisible());
  await fail();
  await page.getByText('HTTP status 503').waitFor();
}

await test('the playground', async (t) => {
  t.after(async () => {
    await browser.close();
    server.close();
  });
  await t.test('on a laptop', onLaptop);
  await t.test('when it is pushed hard', whenPushed);
  await t.test('on an upright phone', (t) => onPhone(t, 'upright'));
  await t.test('on a phone held sideways', { skip: !ALL }, (t) => onPhone(t, 'sideways'));
  await t.test('answers at /, and shows a slow download and a failed one', whileLoading);
});
