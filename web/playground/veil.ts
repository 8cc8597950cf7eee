// A layer of one colour over the level, with a pixel for each cell. Scaling it up softens the edges.
import { HEIGHT, WIDTH } from './level.js';

export class Veil {
  private readonly canvas: OffscreenCanvas;
  private readonly pixels: ImageData;

  constructor(columns: number, rows: number, colour: string) {
    const rgb = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
    this.canvas = new OffscreenCanvas(columns, rows);
    this.pixels = new ImageData(columns, rows);
    for (let cell = 0; cell < columns * rows; cell++) this.pixels.data.set(rgb, 4 * cell);
  }

  draw(pen: CanvasRenderingContext2D, opacityOf: (cell: number) => number): void {
    const { data } = this.pixels;
    for (let cell = 0; 4 * cell < data.length; cell++) data[4 * cell + 3] = 255 * opacityOf(cell);
    this.canvas.getContext('2d')?.putImageData(this.pixels, 0, 0);
    pen.drawImage(this.canvas, 0, 0, WIDTH, HEIGHT);
  }
}
