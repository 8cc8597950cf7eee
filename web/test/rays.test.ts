// segcast/rays, the module that has only the casts.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { load as loadWhole, type RayScene, type Segcast } from '../src/index.js';
import { load } from '../src/rays.js';
import { runFixture } from './fixture.js';
import { inWeb, segcast } from './room.js';

/** Of an optimised build. */
const MOST_BYTES = 369_000;

const code = readFileSync(inWeb('dist/src/rays.wasm'));
const small = await load();
const { walls, moving, points, paths, rays, thinRays } = runFixture() as Record<string, never>;

function answers(library: Segcast<RayScene>): object[] {
  const scene = library.createScene(walls, { mesh: true });
  scene.setMoving(moving);
  scene.replaceChunk(scene.addChunk(walls), library.segmentsFromPaths(points, paths));
  const options = { safe: true, entering: true, withMotion: true };
  return [
    scene.closest(rays, options),
    scene.all(rays, options),
    scene.blocked(rays),
    scene.absorption(thinRays),
    scene.castOne(0, 0, 90, 80, { radius: 1 }),
    library.flatClosest(walls, thinRays),
  ];
}

await test("its casts give the whole module's bits", () => {
  assert.deepEqual(answers(small), answers(segcast));
});

await test('it has every call that its classes make, and no mesh', () => {
  const has = WebAssembly.Module.exports(new WebAssembly.Module(code)).map(({ name }) => name);
  for (const file of ['segcast', 'ray-scene', 'call', 'heap', 'one', 'shapes']) {
    const source = readFileSync(inWeb(`src/${file}.ts`), 'utf8');
    for (const [, name] of source.matchAll(/\bwasm\.(segcast_\w+)/g))
      assert.ok(has.includes(name), name);
  }
  assert.equal(small.createScene(walls, { mesh: true }).getInfo().meshBytes, 0);
});

await test('the whole API refuses it', async () => {
  await assert.rejects(loadWhole(code), /load it with 'segcast\/rays'/);
});

await test('it stays small', { skip: process.env.SEGCAST_WEB_BUILD === 'Debug' }, () => {
  assert.ok(code.length <= MOST_BYTES, `rays.wasm has ${code.length} bytes`);
});
