// Box2D 3. Its bindings make and free an object for each ray, which costs more than most casts. So
// the forms here call its C function straight from the module's table.
import { readFile } from 'node:fs/promises';
import Box2D from 'box2d3-wasm';
import type { Form, Load } from './loads.js';

type Register = (name: number, ...rest: number[]) => void;
type CastRayClosest = (
  result: number,
  world: number,
  origin: number,
  delta: number,
  filter: number,
) => void;

/** Bytes from the start of one block: the arguments, then b2RayResult. */
const [WORLD, ORIGIN, DELTA, FILTER, RESULT, SIZE] = [0, 8, 16, 24, 40, 104];
const [FRACTION, HIT] = [RESULT + 24, RESULT + 36];

function theOne<T>(values: object, type: abstract new (...all: never[]) => T): T {
  return Object.values(values).find((value) => value instanceof type) as T;
}

let memory!: WebAssembly.Memory;
let table!: WebAssembly.Table;
let castIndex = 0;

/** Notes where the function is, as the module tells its bindings. */
async function instantiate({
  a: imports,
}: {
  a: Record<string, Register>;
}): Promise<WebAssembly.WebAssemblyInstantiatedSource> {
  memory = theOne(imports, WebAssembly.Memory);
  for (const [key, register] of Object.entries(imports)) {
    if (register.name !== '__embind_register_function') continue;
    imports[key] = (name, ...rest) => {
      const text = Buffer.from(memory.buffer, name, 64).toString('latin1');
      if (/^b2World_CastRayClosest\b/.test(text)) castIndex = rest[4];
      register(name, ...rest);
    };
  }
  const code = await readFile(
    new URL('deluxe/Box2D.deluxe.wasm', import.meta.resolve('box2d3-wasm')),
  );
  const made = await WebAssembly.instantiate(code, { a: imports });
  table = theOne(made.instance.exports, WebAssembly.Table);
  return made;
}

const box2d = await Box2D({
  pthreadCount: 0,
  instantiateWasm: (
    imports: Parameters<typeof instantiate>[0],
    done: (...made: object[]) => void,
  ) =>
    instantiate(imports).then(({ instance, module }) => {
      done(instance, module);
    }),
});
const castRayClosest = table.get(castIndex) as CastRayClosest;
const block = box2d._malloc(SIZE);
const worlds: ReturnType<typeof box2d.b2CreateWorld>[] = [];

function makeWorld({ walls: { ax, ay, bx, by } }: Load): (typeof worlds)[number] {
  const world = box2d.b2CreateWorld(box2d.b2DefaultWorldDef());
  const body = box2d.b2CreateBody(world, box2d.b2DefaultBodyDef());
  const [shape, segment] = [box2d.b2DefaultShapeDef(), new box2d.b2Segment()];
  shape.updateBodyMass = false;
  const [a, b] = [new box2d.b2Vec2(0, 0), new box2d.b2Vec2(0, 0)];
  for (let i = 0; i < ax.length; i++) {
    [a.x, a.y, b.x, b.y] = [ax[i], ay[i], bx[i], by[i]];
    [segment.point1, segment.point2] = [a, b];
    box2d.b2CreateSegmentShape(body, shape, segment);
  }
  worlds.push(world);
  return world;
}

function direct(load: Load, rebuilt: boolean): Form {
  const world = makeWorld(load);
  if (rebuilt) box2d.b2World_RebuildStaticTree(world);
  const {
    asksBlocked,
    rays: { x, y, dx, dy },
  } = load;
  const answers = new Float32Array(x.length);
  const cast = (count: number): Float32Array => {
    new Uint16Array(memory.buffer, block + WORLD).set([world.index1, world.generation]);
    const bytes = new Uint8Array(memory.buffer, block).fill(0xff, FILTER, RESULT);
    const floats = new Float32Array(memory.buffer, block);
    for (let i = 0; i < count; i++) {
      floats[ORIGIN / 4] = x[i];
      floats[ORIGIN / 4 + 1] = y[i];
      floats[DELTA / 4] = dx[i];
      floats[DELTA / 4 + 1] = dy[i];
      castRayClosest(block + RESULT, block + WORLD, block + ORIGIN, block + DELTA, block + FILTER);
      answers[i] = asksBlocked ? bytes[HIT] : bytes[HIT] ? floats[FRACTION / 4] : 1;
    }
    return answers;
  };
  return { name: rebuilt ? 'rebuilt tree' : 'tree as inserted', cast };
}

export const forms = (load: Load): Form[] => [direct(load, true), direct(load, false)];

/** As its manual has it. */
export function usual(load: Load): Form {
  const world = makeWorld(load);
  box2d.b2World_RebuildStaticTree(world);
  const {
    asksBlocked,
    rays: { x, y, dx, dy },
  } = load;
  const answers = new Float32Array(x.length);
  const [origin, delta] = [new box2d.b2Vec2(0, 0), new box2d.b2Vec2(0, 0)];
  const filter = box2d.b2DefaultQueryFilter();
  const cast = (count: number): Float32Array => {
    for (let i = 0; i < count; i++) {
      [origin.x, origin.y, delta.x, delta.y] = [x[i], y[i], dx[i], dy[i]];
      const result = box2d.b2World_CastRayClosest(world, origin, delta, filter);
      answers[i] = asksBlocked ? Number(result.hit) : result.hit ? result.fraction : 1;
      result.delete();
    }
    return answers;
  };
  return { name: 'bindings', cast };
}

/** Ends the forms made so far. Box2D has room for only so many worlds. */
export function release(): void {
  for (const world of worlds.splice(0)) box2d.b2DestroyWorld(world);
}
