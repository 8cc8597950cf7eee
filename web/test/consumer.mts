// A Node program that knows segcast only as an installed package.
import assert from 'node:assert/strict';
import { load } from 'segcast';

const scene = (await load()).createScene({ ax: 1, ay: 0, bx: 1, by: 4 });
const { t } = scene.closest({ x: 0, y: Float32Array.of(2, 5), dx: 4, dy: 0 });
assert.deepEqual(t, Float32Array.of(0.25, 1));
