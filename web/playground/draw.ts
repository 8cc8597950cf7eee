// Paints one frame.
import { NONE } from '../src/index.js';
import { COLOURS } from './colours.js';
import { HAZE } from './haze.js';
import {
  BLOCKS,
  COLUMNS,
  HEIGHT,
  LOW_WALLS,
  PILLARS,
  ROWS,
  SMOKE,
  TILE,
  TOWER,
  WIDTH,
} from './level.js';
import { GROUND } from './tower.js';
import { Veil } from './veil.js';
import { isSet, LIDAR_BEAMS, type World } from './world.js';

type Pen = CanvasRenderingContext2D;

/** What can be hidden. */
export const PARTS = ['light', 'cones', 'lidar', 'fog', 'tower', 'smoke'] as const;
export type Shown = Set<(typeof PARTS)[number]>;

/** A canvas is far slower than segcast, so not all that is found is drawn in full. */
export const MOST_CONES = 100;
export const MOST_PAIRS = 150;
/** More cones than this are drawn fainter, so that they do not hide the level. */
const FULL_CONES = 12;
const MOST_TRAILS = 400;
const TRAIL = 7;
const ARROWHEAD = 8;

const fog = new Veil(COLUMNS, ROWS, COLOURS.fog);
const watched = new Veil(GROUND.width, GROUND.height, COLOURS.tower);
const dimness = new Veil(HAZE.width, HAZE.height, COLOURS.floor);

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
  addTiles(pen, (tile) => solid[tile] !== 0 && (!withFog || isSet(world.fog.out.bits, tile)));
  for (const { x, y, radius } of PILLARS) addDisc(pen, x, y, radius);
  for (const corners of BLOCKS) {
    pen.moveTo(corners[0].x, corners[0].y);
    for (const { x, y } of corners) pen.lineTo(x, y);
  }
  fill(pen, COLOURS.solid);
}

function drawCover(pen: Pen): void {
  for (const { ax, ay, bx, by, radius } of LOW_WALLS) {
    addLine(pen, ax, ay, bx, by);
    stroke(pen, COLOURS.lowWall, 2 * radius);
  }
  addDisc(pen, TOWER.x, TOWER.y, TOWER.radius);
  fill(pen, COLOURS.tower);
  addDisc(pen, TOWER.x, TOWER.y, TOWER.radius / 2);
  fill(pen, COLOURS.floor);
}

function drawSmoke(pen: Pen): void {
  for (const { x, y, radius } of SMOKE) {
    addDisc(pen, x, y, radius);
    fill(pen, glow(pen, x, y, radius, [`${COLOURS.smoke}b0`, `${COLOURS.smoke}38`]));
  }
}

function drawLight(pen: Pen, { lamp: { table }, light, haze }: World, withSmoke: boolean): void {
  const colours = ['#fff3d0', '#ffcb6bd0', '#ffa03c70', '#ff8a3000'];
  pen.save();
  addPolygon(pen, light.out, 0);
  pen.clip();
  fill(pen, glow(pen, table.x[0], table.y[0], table.range ?? WIDTH, colours));
  if (withSmoke) dimness.draw(pen, (cell) => 1 - Math.exp(-haze.cells.absorption[cell]));
  pen.restore();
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

/** A line for each pair, with an arrowhead at whoever is seen. */
function drawPairs(pen: Pen, world: World): void {
  const { x, y, radius } = world.agents.table;
  const addHead = (from: number, to: number): void => {
    const back = Math.atan2(y[from] - y[to], x[from] - x[to]);
    const [tipX, tipY] = [x[to] + radius * Math.cos(back), y[to] + radius * Math.sin(back)];
    for (const barb of [back - 0.45, back + 0.45]) {
      addLine(
        pen,
        tipX,
        tipY,
        tipX + ARROWHEAD * Math.cos(barb),
        tipY + ARROWHEAD * Math.sin(barb),
      );
    }
  };
  let drawn = 0;
  world.visitPairs((observer, target, mutual) => {
    if (drawn++ >= MOST_PAIRS) return;
    addLine(pen, x[observer], y[observer], x[target], y[target]);
    addHead(observer, target);
    if (mutual) addHead(target, observer);
  });
  stroke(pen, COLOURS.pair, 1.8);
}

/** The lookout's line to the lamp, and as much of a ring round it as is exposed. */
function drawExposure(pen: Pen, { lamp: { table }, tower: { exposure } }: World): void {
  if (exposure === 0) return;
  addLine(pen, TOWER.x, TOWER.y, table.x[0], table.y[0]);
  stroke(pen, `${COLOURS.exposure}90`, 1.2);
  pen.arc(table.x[0], table.y[0], table.radius + 6, 0, 2 * Math.PI * exposure);
  stroke(pen, COLOURS.exposure, 4);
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
  if (table.count > 0) addDisc(pen, table.x[0], table.y[0], table.radius * size);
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
  pen.lineCap = 'round';
  const [explored, ground] = [world.fog.out.bits, world.tower.watched.bits];
  if (shown.has('fog')) fog.draw(pen, (tile) => (isSet(explored, tile) ? 0 : 0.92));
  if (shown.has('light') && world.lamp.table.count > 0) drawLight(pen, world, shown.has('smoke'));
  if (shown.has('tower')) watched.draw(pen, (cell) => (isSet(ground, cell) ? 0.3 : 0));
  if (shown.has('cones')) drawCones(pen, world);
  if (shown.has('smoke')) drawSmoke(pen);
  drawBullets(pen, world);
  drawCover(pen);
  drawSolids(pen, world, shown.has('fog'));
  if (shown.has('lidar') && world.robot.table.count > 0) drawLidar(pen, world);
  if (shown.has('tower')) drawExposure(pen, world);
  drawPairs(pen, world);
  drawAgents(pen, world);
  drawHandles(pen, world, scale);
}
