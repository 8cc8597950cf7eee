// Paints one frame.
import type { Sightings } from '../src/index.js';
import { HEIGHT, WIDTH } from './level.js';
import { AGENT_RADIUS, type World } from './world.js';

type Pen = CanvasRenderingContext2D;

function addLine(pen: Pen, ax: number, ay: number, bx: number, by: number): void {
  pen.moveTo(ax, ay);
  pen.lineTo(bx, by);
}

function addDisc(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Fills and strokes the path built so far, and starts another. */
function paint(pen: Pen, colour: string, width: number): void {
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.fill();
  pen.stroke();
  pen.beginPath();
}

function drawCrowd(pen: Pen, { agents }: World, { offsets, target }: Sightings): void {
  const { x, y, dx, dy } = agents;
  for (let i = 0; i < x.length; i++) {
    for (const seen of target.subarray(offsets[i], offsets[i + 1])) {
      addLine(pen, x[i], y[i], x[seen], y[seen]);
    }
  }
  paint(pen, '#3d6f9e', 0.6);
  for (let i = 0; i < x.length; i++) {
    const nose = (2.2 * AGENT_RADIUS) / Math.hypot(dx[i], dy[i]);
    addDisc(pen, x[i], y[i], AGENT_RADIUS - 1);
    addLine(pen, x[i], y[i], x[i] + nose * dx[i], y[i] + nose * dy[i]);
  }
  paint(pen, '#7cc7ff', 1.5);
}

function drawBullets(pen: Pen, { bullets: { x, y } }: World): void {
  pen.fillStyle = '#ffd166';
  for (let i = 0; i < x.length; i++) pen.fillRect(x[i] - 1, y[i] - 1, 2, 2);
}

function drawWalls(pen: Pen, { walls: { ax, ay, bx, by }, door: [a, b] }: World): void {
  for (let i = 0; i < ax.length; i++) addLine(pen, ax[i], ay[i], bx[i], by[i]);
  paint(pen, '#d8dee9', 2.5);
  addLine(pen, a.x, a.y, b.x, b.y);
  addDisc(pen, a.x, a.y, 6);
  addDisc(pen, b.x, b.y, 6);
  paint(pen, '#ff6fae', 4);
}

export function draw(pen: Pen, world: World, sightings: Sightings): void {
  const { canvas } = pen;
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  if (canvas.width !== width) {
    canvas.width = width;
    canvas.height = Math.round((width * HEIGHT) / WIDTH);
  }
  pen.setTransform(width / WIDTH, 0, 0, width / WIDTH, 0, 0);
  pen.lineCap = 'round';
  pen.fillStyle = '#161c26';
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  drawCrowd(pen, world, sightings);
  drawBullets(pen, world);
  drawWalls(pen, world);
}
