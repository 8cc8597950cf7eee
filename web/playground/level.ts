// The playground's fixed walls: a closed hall with rooms and pillars.
export const WIDTH = 1000;
export const HEIGHT = 600;
/** The outer walls stand this far inside the picture. */
export const MARGIN = 10;

export interface Point {
  x: number;
  y: number;
}

export type Walls = Record<'ax' | 'ay' | 'bx' | 'by', Float32Array>;

/** Centre, radius and number of sides. */
const PILLARS = [
  [400, 130, 46, 3],
  [610, 140, 42, 24],
  [390, 450, 44, 6],
  [620, 460, 48, 4],
  [130, 400, 34, 5],
  [880, 170, 36, 8],
];

const [RIGHT, BOTTOM] = [WIDTH - MARGIN, HEIGHT - MARGIN];

/** Polylines, as x, y, x, y and so on. */
const PARTITIONS = [
  [MARGIN, MARGIN, RIGHT, MARGIN, RIGHT, BOTTOM, MARGIN, BOTTOM, MARGIN, MARGIN],
  [250, MARGIN, 250, 90],
  [250, 160, 250, 230, 150, 230],
  [80, 230, MARGIN, 230],
  [250, 370, 250, 510, 180, BOTTOM],
  [760, 90, 760, 300, 860, 300],
  [RIGHT, 390, 850, 390, 770, 470],
  [770, 530, 770, BOTTOM],
];

function outline([x, y, radius, sides]: number[]): number[] {
  return Array.from({ length: sides + 1 }, (_, corner) => {
    const angle = 0.4 + (2 * Math.PI * (corner % sides)) / sides;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  }).flat();
}

export function makeWalls(): Walls {
  const edges = [...PARTITIONS, ...PILLARS.map(outline)].flatMap((path) =>
    Array.from({ length: path.length / 2 - 1 }, (_, i) => path.slice(2 * i, 2 * i + 4)),
  );
  const [ax, ay, bx, by] = [0, 1, 2, 3].map((k) => Float32Array.from(edges, (edge) => edge[k]));
  return { ax, ay, bx, by };
}

export function isInside(x: number, y: number): boolean {
  return x > MARGIN && x < RIGHT && y > MARGIN && y < BOTTOM;
}

/** A random point in the hall, `clearance` away from its outer walls and its pillars. */
export function freePoint(clearance: number): Point {
  const edge = MARGIN + clearance;
  for (;;) {
    const x = edge + Math.random() * (WIDTH - 2 * edge);
    const y = edge + Math.random() * (HEIGHT - 2 * edge);
    if (PILLARS.every(([cx, cy, radius]) => Math.hypot(x - cx, y - cy) > radius + clearance)) {
      return { x, y };
    }
  }
}
