// The playground's level, as it starts: rooms of tiles, pillars, blocks, cover and smoke.
export const TILE = 20;
export const COLUMNS = 48;
export const ROWS = 30;
export const WIDTH = COLUMNS * TILE;
export const HEIGHT = ROWS * TILE;

export const LAYER = { stone: 1, wall: 2, smoke: 4 };
/** What stops sight and movement. */
export const BLOCKING = LAYER.stone | LAYER.wall;

export interface Point {
  x: number;
  y: number;
}

/** Solid rectangles of tiles: column, row, width and height. */
// prettier-ignore
const RECTANGLES = [
  [11, 1, 1, 3], [11, 7, 1, 4], [7, 10, 4, 1], [1, 10, 3, 1], [4, 4, 2, 2],
  [1, 19, 5, 1], [9, 19, 4, 1], [12, 20, 1, 3], [12, 26, 1, 3], [5, 23, 3, 2],
  [18, 5, 4, 1], [25, 5, 4, 1], [18, 1, 1, 4], [28, 1, 1, 4],
  [18, 24, 2, 1], [22, 24, 2, 1], [26, 24, 2, 1], [30, 24, 2, 1],
  [37, 1, 1, 4], [37, 8, 1, 5], [38, 12, 3, 1], [44, 12, 3, 1],
  [37, 18, 1, 5], [38, 18, 5, 1], [37, 26, 1, 3], [42, 23, 2, 3],
];

export const PILLARS = [
  { x: 350, y: 225, radius: 17 },
  { x: 350, y: 365, radius: 17 },
  { x: 520, y: 215, radius: 12 },
  { x: 520, y: 385, radius: 12 },
  { x: 140, y: 300, radius: 24 },
];

export const TOWER = { x: 440, y: 165, radius: 13, top: 30 };

export const LOW_WALLS = [
  { ax: 388, ay: 240, bx: 436, by: 246, radius: 3, top: 24 },
  { ax: 472, ay: 252, bx: 506, by: 268, radius: 3, top: 24 },
  { ax: 535, ay: 135, bx: 545, by: 178, radius: 3, top: 24 },
  { ax: 345, ay: 130, bx: 352, by: 178, radius: 3, top: 24 },
];

export const SMOKE = [
  { x: 405, y: 362, radius: 28, density: 0.025 },
  { x: 432, y: 385, radius: 22, density: 0.025 },
];

function regularPolygon(x: number, y: number, radius: number, sides: number): Point[] {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = 0.4 + (2 * Math.PI * corner) / sides;
    return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
  });
}

export const BLOCKS = [
  regularPolygon(655, 130, 34, 3),
  regularPolygon(850, 125, 30, 5),
  regularPolygon(665, 410, 26, 4),
];

/** Where the first agents start, and which way they head. One of them sees the lamp. */
export const POSTS = [
  { x: 470, y: 410, heading: -1.75 },
  { x: 165, y: 130, heading: -2.75 },
  { x: 290, y: 170, heading: 0.85 },
  { x: 215, y: 335, heading: -2.8 },
  { x: 190, y: 520, heading: -2.5 },
  { x: 425, y: 555, heading: -1.45 },
  { x: 690, y: 545, heading: -0.65 },
  { x: 680, y: 55, heading: 1.7 },
  { x: 905, y: 420, heading: 2.1 },
  { x: 400, y: 50, heading: 0.1 },
  { x: 505, y: 65, heading: 3.1 },
  { x: 615, y: 552, heading: 0 },
];

export function isBorder(column: number, row: number): boolean {
  return column <= 0 || row <= 0 || column >= COLUMNS - 1 || row >= ROWS - 1;
}

export function makeTiles(): Uint8Array {
  const solid = Uint8Array.from({ length: COLUMNS * ROWS }, (_, tile) =>
    Number(isBorder(tile % COLUMNS, Math.floor(tile / COLUMNS))),
  );
  for (const [column, top, width, height] of RECTANGLES) {
    for (let row = top; row < top + height; row++) {
      solid.fill(1, row * COLUMNS + column, row * COLUMNS + column + width);
    }
  }
  return solid;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}
