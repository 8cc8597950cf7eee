// Paints one frame.
import { NONE } from '../src/index.js';
import { COLOURS } from './colours.js';
import { BLOCKS, COLUMNS, HEIGHT, PILLARS, ROWS, TILE, WIDTH } from './level.js';
import { LIDAR_BEAMS, type World } from './world.js';

type Pen = CanvasRenderingContext2D;

/** What can be hidden. */
export type Shown = Record<'light' | 'cones' | 'lidar' | 'fog', boolean>;

/** A canvas is far slower than segcast, so not all that is found is drawn in full. */
export const MOST_CONES = 100;
/** More cones than this are drawn fainter, so that they do not hide the level. */
const FULL_CONES = 12;
const MOST_TRAILS = 400;
const TRAIL = 7;

const FOG = [5, 7, 12, 235];

function addDisc(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

function addLine(pen: Pen, ax: number, ay: number, bx: number, by: number): void {
  pen.moveTo(ax, ay);
  pen.lineTo(bx, by);
}

function addPolygon(pen: Pen, { offsets, x, y }: World['cones']['out'], i: number): void {
  for (let vertex = offsets[i]; vertex < offsets[i + 1]; vertex++) pen.lineTo(x[vertex], y[vertex]);
}

/** Fills the path built so far, and starts another. */
function fill(pen: Pen, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill();
  pen.beginPath();
}

function stroke(pen: Pen, style: string, width: number): void {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.stroke();
  pen.beginPath();
}

function glow(pen: Pen, x: number, y: number, radius: number, colours: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  colours.forEach((colour, i) => {
    gradient.addColorStop((i / (colours.length - 1)) ** 1.6, colour);
  });
  return gradient;
}

function isExplored({ fog }: World, tile: number): boolean {
  return ((fog.out.bits[tile >> 5] >>> (tile & 31)) & 1) === 1;
}

/** One path, so that no seam shows between tiles. */
function addTiles(pen: Pen, includes: (tile: number) => boolean): void {
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const start = column;
      while (column < COLUMNS && includes(row * COLUMNS + column)) column++;
      if (column > start) pen.rect(start * TILE, row * TILE, (column - start) * TILE, TILE);
    }
  }
}

function drawSolids(pen: Pen, world: World, withFog: boolean): void {
  const { solid } = world.terrain;
  addTiles(pen, (tile) => solid[tile] !== 0);
  fill(pen, COLOURS.unexplored);
  addTiles(pen, (tile) => solid[tile] !== 0 && (!withFog || isExplored(world, tile)));
  for (const { x, y, radius } of PILLARS) addDisc(pen, x, y, radius);
  for (const corners of BLOCKS) {
    pen.moveTo(corners[0].x, corners[0].y);
    for (const { x, y } of corners) pen.lineTo(x, y);
  }
  fill(pen, COLOURS.solid);
}

/** One pixel for each tile. Scaling it up softens the edges. */
const veil = new OffscreenCanvas(COLUMNS, ROWS);
const veilPixels = new ImageData(COLUMNS, ROWS);

function drawFog(pen: Pen, world: World): void {
  for (let tile = 0; tile < COLUMNS * ROWS; tile++) {
    veilPixels.data.set(FOG, 4 * tile);
    if (isExplored(world, tile)) veilPixels.data[4 * tile + 3] = 0;
  }
  veil.getContext('2d')?.putImageData(veilPixels, 0, 0);
  pen.drawImage(veil, 0, 0, WIDTH, HEIGHT);
}

function drawLight(pen: Pen, { lamp: { table }, light }: World): void {
  const colours = ['#fff3d0', '#ffcb6bd0', '#ffa03c70', '#ff8a3000'];
  addPolygon(pen, light.out, 0);
  fill(pen, glow(pen, table.x[0], table.y[0], table.range ?? WIDTH, colours));
}

function colourOf({ alerts }: World, agent: number): string {
  return alerts.out.nearest[agent] === NONE ? COLOURS.agent : COLOURS.alert;
}

function drawCones(pen: Pen, world: World): void {
  const { x, y, count, range = WIDTH } = world.agents.table;
  const drawn = Math.min(count, MOST_CONES);
  pen.globalAlpha = Math.min(1, Math.sqrt(FULL_CONES / drawn));
  for (let i = 0; i < drawn; i++) {
    const colour = colourOf(world, i);
    addPolygon(pen, world.cones.out, i);
    fill(pen, glow(pen, x[i], y[i], range, [`${colour}c0`, `${colour}38`]));
  }
  pen.globalAlpha = 1;
}

function drawAgents(pen: Pen, world: World): void {
  const { x, y, count, radius } = world.agents.table;
  for (let i = 0; i < count; i++) {
    addDisc(pen, x[i], y[i], count > MOST_CONES ? radius / 2 : radius);
    fill(pen, colourOf(world, i));
  }
}

function drawLidar(pen: Pen, { robot: { table }, lidar }: World): void {
  const { x, y, segment } = lidar.out;
  for (let i = 0; i < LIDAR_BEAMS; i += 2) {
    addLine(pen, table.x[0], table.y[0], x[i], y[i]);
    stroke(pen, `${COLOURS.lidar}38`, 0.7);
  }
  for (let i = 0; i < LIDAR_BEAMS; i++) if (segment[i] !== NONE) addDisc(pen, x[i], y[i], 1.8);
  addDisc(pen, table.x[0], table.y[0], table.radius - 2);
  fill(pen, COLOURS.lidar);
}

function drawBullets(pen: Pen, { bullets: { table } }: World): void {
  const { x, y, dx, dy, count } = table;
  pen.fillStyle = COLOURS.bullet;
  for (let i = 0; i < count; i++) {
    if (count > MOST_TRAILS) {
      pen.fillRect(x[i] - 0.6, y[i] - 0.6, 1.2, 1.2);
      continue;
    }
    const back = TRAIL / (Math.hypot(dx[i], dy[i]) || 1);
    addLine(pen, x[i], y[i], x[i] - back * dx[i], y[i] - back * dy[i]);
    stroke(pen, `${COLOURS.bullet}b0`, 1.3);
  }
}

/** The lamp and the wall, which stay large enough to find on a small screen. */
function drawHandles(pen: Pen, { lamp: { table }, wall }: World, scale: number): void {
  const size = Math.max(1, 0.8 / scale);
  addDisc(pen, table.x[0], table.y[0], 6 * size);
  fill(pen, COLOURS.lamp);
  const [a, b] = wall.ends;
  addLine(pen, a.x, a.y, b.x, b.y);
  stroke(pen, COLOURS.wall, 5 * size);
  addDisc(pen, a.x, a.y, 7 * size);
  addDisc(pen, b.x, b.y, 7 * size);
  fill(pen, COLOURS.wall);
}

export function draw(pen: Pen, world: World, shown: Shown, scale: number): void {
  pen.fillStyle = COLOURS.floor;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  if (shown.fog) drawFog(pen, world);
  if (shown.light) drawLight(pen, world);
  if (shown.cones) drawCones(pen, world);
  drawBullets(pen, world);
  drawSolids(pen, world, shown.fog);
  if (shown.lidar) drawLidar(pen, world);
  drawAgents(pen, world);
  drawHandles(pen, world, scale);
}
