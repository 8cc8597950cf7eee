// The playground as a user meets it: pixels, a mouse and fingers.
import assert from 'node:assert/strict';
import type { Browser, Page } from 'playwright-core';
import { HEIGHT, type Point, WIDTH } from '../playground/level.js';

export const SCREENS = {
  laptop: { viewport: { width: 1366, height: 650 } },
  upright: { viewport: { width: 390, height: 664 }, isMobile: true, hasTouch: true },
  sideways: { viewport: { width: 844, height: 340 }, isMobile: true, hasTouch: true },
};

type TouchType = 'touchStart' | 'touchMove' | 'touchEnd';

export class Visit {
  readonly errors: Error[] = [];

  private constructor(
    readonly page: Page,
    /** `fingers` are in CSS pixels. */
    readonly touch: (type: TouchType, ...fingers: Point[]) => Promise<void>,
  ) {
    page.on('pageerror', (error) => this.errors.push(error));
  }

  /** Asking for reduced motion makes the playground start paused. */
  static async open(browser: Browser, url: string, screen: keyof typeof SCREENS): Promise<Visit> {
    const page = await browser.newPage({ ...SCREENS[screen], reducedMotion: 'reduce' });
    const session = await page.context().newCDPSession(page);
    const visit = new Visit(page, async (type, ...fingers) => {
      const touchPoints = fingers.map((finger, id) => ({ ...finger, id }));
      await session.send('Input.dispatchTouchEvent', { type, touchPoints });
      await visit.frames();
    });
    await page.goto(url);
    await page.locator('#status').waitFor({ state: 'hidden' });
    await visit.frames();
    return visit;
  }

  async frames(count = 2): Promise<void> {
    await this.page.evaluate(async (left) => {
      while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
  }

  async box(selector = '#view'): Promise<Point & { width: number; height: number }> {
    return (await this.page.locator(selector).boundingBox()) ?? assert.fail(`no ${selector}`);
  }

  async isOnScreen(selector: string): Promise<boolean> {
    const { x, y, width, height } = await this.box(selector);
    const screen = this.page.viewportSize() ?? assert.fail();
    return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
  }

  /** Where a point of the level is on the screen. */
  async onScreen({ x, y }: Point): Promise<Point> {
    const box = await this.box();
    const [across, down] =
      box.height > box.width ? [y / HEIGHT, x / WIDTH] : [x / WIDTH, y / HEIGHT];
    return { x: box.x + across * box.width, y: box.y + down * box.height };
  }

  async mouseTo(point: Point): Promise<void> {
    const { x, y } = await this.onScreen(point);
    await this.page.mouse.move(x, y);
  }

  /** Drags the mouse through these points within one frame. */
  async scribble(points: Point[]): Promise<void> {
    await this.mouseTo(points[0]);
    await this.page.mouse.down();
    const path = await Promise.all(points.map((point) => this.onScreen(point)));
    await this.page.locator('#view').evaluate((canvas, path) => {
      for (const { x, y } of path) {
        const mouse = { pointerId: 1, pointerType: 'mouse', clientX: x, clientY: y };
        canvas.dispatchEvent(new PointerEvent('pointermove', mouse));
      }
    }, path);
    await this.page.mouse.up();
  }

  /** How many pixels have exactly this colour, and their centre in the level. */
  async find(colour: string): Promise<Point & { pixels: number }> {
    const points = await this.pixelsOf(colour);
    const mean = (axis: keyof Point): number =>
      points.reduce((sum, point) => sum + point[axis], 0) / points.length;
    return { x: mean('x'), y: mean('y'), pixels: points.length };
  }

  /** The first and the last pixel of this colour, from the top of the screen. */
  async extremes(colour: string): Promise<[Point, Point]> {
    const points = await this.pixelsOf(colour);
    return [points[0], points[points.length - 1]];
  }

  /** The sum of red, green and blue at a point of the level, on a wide screen. */
  async brightness(point: Point): Promise<number> {
    await this.frames();
    return this.page.locator('#view').evaluate(
      (canvas: HTMLCanvasElement, { x, y, size }) => {
        const scale = canvas.width / size;
        const rgba = canvas.getContext('2d')?.getImageData(x * scale, y * scale, 1, 1).data ?? [];
        return rgba[0] + rgba[1] + rgba[2];
      },
      { x: point.x, y: point.y, size: WIDTH },
    );
  }

  async assertAt(colour: string, expected: Point): Promise<void> {
    const { x, y } = await this.find(colour);
    assert.ok(Math.hypot(x - expected.x, y - expected.y) < 4, `${colour} is at ${x}, ${y}`);
  }

  private async pixelsOf(colour: string): Promise<Point[]> {
    await this.frames();
    // Text crosses from the page many times faster than an array does.
    const found = await this.page.locator('#view').evaluate(
      (canvas: HTMLCanvasElement, [wanted, size]) => {
        const { width, height } = canvas;
        const data = canvas.getContext('2d')?.getImageData(0, 0, width, height).data ?? [];
        const scale = size / Math.max(width, height);
        const points = [];
        for (let i = 0; i < width * height; i++) {
          if (((data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2]) !== wanted) continue;
          const [x, y] = [((i % width) + 0.5) * scale, (Math.floor(i / width) + 0.5) * scale];
          points.push(height > width ? { x: y, y: x } : { x, y });
        }
        return JSON.stringify(points);
      },
      [parseInt(colour.slice(1), 16), WIDTH],
    );
    return JSON.parse(found) as Point[];
  }
}
