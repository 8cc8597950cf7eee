// Lets the pointer move a wall, or one end of it.
import { HEIGHT, type Point, WIDTH } from './level.js';

const REACH = 16;

function levelPoint(canvas: HTMLCanvasElement, event: PointerEvent): Point {
  const scale = WIDTH / canvas.clientWidth;
  return { x: event.offsetX * scale, y: event.offsetY * scale };
}

function distanceToWall(p: Point, [a, b]: Point[]): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const t = Math.min(Math.max(along, 0), 1);
  return Math.hypot(a.x + t * dx - p.x, a.y + t * dy - p.y);
}

/** The ends that a drag from `p` would move. */
function endsInReach(p: Point, wall: Point[]): Point[] {
  const end = wall.find(({ x, y }) => Math.hypot(x - p.x, y - p.y) < REACH);
  if (end) return [end];
  return distanceToWall(p, wall) < REACH ? wall : [];
}

/** Moves the ends together along one axis, as far as the picture allows. */
function slide(ends: Point[], axis: keyof Point, by: number, limit: number): void {
  const places = ends.map((end) => end[axis]);
  const allowed = Math.min(Math.max(by, -Math.min(...places)), limit - Math.max(...places));
  for (const end of ends) end[axis] += allowed;
}

export function makeDraggable(canvas: HTMLCanvasElement, wall: Point[]): void {
  let held: Point[] = [];
  let last: Point = { x: 0, y: 0 };
  canvas.addEventListener('pointerdown', (event) => {
    last = levelPoint(canvas, event);
    held = endsInReach(last, wall);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener('pointermove', (event) => {
    const now = levelPoint(canvas, event);
    slide(held, 'x', now.x - last.x, WIDTH);
    slide(held, 'y', now.y - last.y, HEIGHT);
    last = now;
    canvas.style.cursor = endsInReach(now, wall).length > 0 ? 'move' : '';
  });
  canvas.addEventListener('lostpointercapture', () => {
    held = [];
  });
}
