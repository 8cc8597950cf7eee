// Rapier. Its classes make and free several objects for each ray, so the forms here call the
// module's exports, and write each ray straight into two vectors that they keep.
import { readFile } from 'node:fs/promises';
import type * as Raw from '@dimforge/rapier2d/rapier_wasm2d.js';
import type * as Exports from '@dimforge/rapier2d/rapier_wasm2d_bg.wasm.js';
import type { Form, Load } from './loads.js';

const ALL_GROUPS = 0xffffffff;
/** How its glue says that there is no filter, and no predicate. */
const [NO_GROUPS, UNDEFINED] = [Number.MAX_SAFE_INTEGER, 1024];

// The package is made for bundlers, so its two halves are joined here.
const glue = import.meta.resolve('@dimforge/rapier2d/rapier_wasm2d_bg.js');
const raw = (await import(glue)) as typeof Raw & { __wbg_set_wasm(wasm: object): void };
const code = await readFile(new URL('rapier_wasm2d_bg.wasm', glue));
const imports = { './rapier_wasm2d_bg.js': raw as unknown as WebAssembly.ModuleImports };
const { instance } = await WebAssembly.instantiate(code, imports);
const wasm = instance.exports as unknown as typeof Exports;
raw.__wbg_set_wasm(wasm);

const address = (object: object): number => (object as { __wbg_ptr: number }).__wbg_ptr;
const vector = (x = 0, y = 0): Raw.RawVector => new raw.RawVector(x, y);

/** A vector's address, and the index of its x among the memory's floats. */
function keptVector(): [number, number] {
  const mark = 1234.5;
  const at = wasm.rawvector_new(mark, 0);
  return [at, new Float32Array(wasm.memory.buffer).indexOf(mark, at / 4)];
}

const [[origin, originAt], [delta, deltaAt]] = [keptVector(), keptVector()];
const [place, angle] = [vector(), raw.RawRotation.identity()];

/** `ask` answers the ray that is in the vectors. */
function formOf(name: string, { rays: { x, y, dx, dy } }: Load, ask: () => number): Form {
  const answers = new Float32Array(x.length);
  const cast = (count: number): Float32Array => {
    const floats = new Float32Array(wasm.memory.buffer);
    for (let i = 0; i < count; i++) {
      floats[originAt] = x[i];
      floats[originAt + 1] = y[i];
      floats[deltaAt] = dx[i];
      floats[deltaAt + 1] = dy[i];
      answers[i] = ask();
    }
    return answers;
  };
  return { name, cast };
}

/** All the walls as one shape with a tree of its own, and no world round it. */
function polyline(load: Load, anyHit: boolean): Form {
  const { ax, ay, bx, by } = load.walls;
  const vertices = Float32Array.from(
    { length: 4 * ax.length },
    (_, i) => [ax, ay, bx, by][i % 4][i >> 2],
  );
  const indices = Uint32Array.from({ length: 2 * ax.length }, (_, i) => i);
  const shape = raw.RawShape.polyline(vertices, indices, 0);
  const { rawshape_castRay: castRay, rawshape_intersectsRay: intersectsRay } = wasm;
  const [at, turn] = [address(place), address(angle)];
  if (anyHit) {
    return formOf('polyline, any hit', load, () =>
      intersectsRay(address(shape), at, turn, origin, delta, 1),
    );
  }
  return formOf('polyline', load, () => {
    const t = castRay(address(shape), at, turn, origin, delta, 1, 1);
    return load.asksBlocked ? Number(t >= 0) : t < 0 ? 1 : t;
  });
}

/** A world with a collider for each wall. */
function world(load: Load): Form {
  const { ax, ay, bx, by } = load.walls;
  const [broad, narrow] = [new raw.RawBroadPhase(), new raw.RawNarrowPhase()];
  const [bodies, colliders] = [new raw.RawRigidBodySet(), new raw.RawColliderSet()];
  for (let i = 0; i < ax.length; i++) {
    const shape = raw.RawShape.segment(vector(ax[i], ay[i]), vector(bx[i], by[i]));
    // prettier-ignore
    colliders.createCollider(true, shape, place, angle, 0, 0, place, 0, 1, 0, 0, 0, 0, false,
      ALL_GROUPS, ALL_GROUPS, 0, 0, 0, 0, 0, false, 0, bodies);
  }
  // prettier-ignore
  new raw.RawPhysicsPipeline().step(place, new raw.RawIntegrationParameters(),
    new raw.RawIslandManager(), broad, narrow, bodies, colliders, new raw.RawSoftBodySet(),
    new raw.RawImpulseJointSet(), new raw.RawMultibodyJointSet(), new raw.RawCCDSolver());
  return formOf('world', load, () => {
    // prettier-ignore
    const hit = wasm.rawbroadphase_castRay(address(broad), address(narrow), address(bodies),
      address(colliders), origin, delta, 1, 1, 0, NO_GROUPS, 0, 0, 0, 0, UNDEFINED);
    if (hit === 0) return load.asksBlocked ? 0 : 1;
    const answer = load.asksBlocked ? 1 : wasm.rawraycolliderhit_timeOfImpact(hit);
    wasm.__wbg_rawraycolliderhit_free(hit, 0);
    return answer;
  });
}

export function forms(load: Load): Form[] {
  return [polyline(load, false), world(load), ...(load.asksBlocked ? [polyline(load, true)] : [])];
}
