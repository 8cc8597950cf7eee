// Fits the level to the room that the page has. In a tall space its x runs down the screen.
import { HEIGHT, type Point, WIDTH } from './level.js';

/** More pixels than this to a CSS pixel cost time and show nothing more. */
const MOST_DENSITY = 2;

export class Stage {
  readonly pen: CanvasRenderingContext2D;
  /** CSS pixels to a level unit. */
  scale = 1;
  private tall = false;

  constructor(
    readonly canvas: HTMLCanvasElement,
    space: HTMLElement,
    onResize: () => void,
  ) {
    const pen = canvas.getContext('2d', { alpha: false });
    if (!pen) throw new Error('this browser has no 2D canvas');
    this.pen = pen;
    new ResizeObserver(([{ contentRect }]) => {
      this.fit(contentRect.width, contentRect.height);
      onResize();
    }).observe(space);
  }

  /** A direction on the screen as one in the level, or the other way round. */
  orient({ x, y }: Point): Point {
    return this.tall ? { x: y, y: x } : { x, y };
  }

  levelPoint({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return this.orient({ x: (clientX - left) / this.scale, y: (clientY - top) / this.scale });
  }

  private fit(width: number, height: number): void {
    const { canvas } = this;
    this.tall = height > width;
    const size = this.orient({ x: WIDTH, y: HEIGHT });
    this.scale = Math.min(width / size.x, height / size.y);
    const k = this.scale * Math.min(devicePixelRatio, MOST_DENSITY);
    canvas.style.width = `${size.x * this.scale}px`;
    canvas.style.height = `${size.y * this.scale}px`;
    canvas.width = Math.floor(size.x * k);
    canvas.height = Math.floor(size.y * k);
    if (this.tall) this.pen.setTransform(0, k, k, 0, 0, 0);
    else this.pen.setTransform(k, 0, 0, k, 0, 0);
  }
}
