// Joins the page to the simulation.
import { load } from '../src/index.js';
import { makeDraggable } from './drag.js';
import { draw } from './draw.js';
import { type Frame, World } from './world.js';

/** Browsers round their clocks, so times are averaged over this many frames. */
const FRAMES_PER_REPORT = 15;

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

function show(id: string, text: string | number): void {
  element(id, HTMLElement).textContent = text.toLocaleString('en');
}

function bindSlider(id: string, apply: (value: number) => void): void {
  const slider = element(id, HTMLInputElement);
  const update = (): void => {
    apply(slider.valueAsNumber);
    slider.nextElementSibling?.replaceChildren(slider.valueAsNumber.toLocaleString('en'));
  };
  slider.addEventListener('input', update);
  update();
}

function report(world: World, frames: Frame[]): void {
  for (const part of ['total', 'sight', 'ricochets'] as const) {
    const sum = frames.reduce((time, frame) => time + frame.milliseconds[part], 0);
    show(part, `${(sum / frames.length).toFixed(2)} ms`);
  }
  show('lines', frames[frames.length - 1].sightings.target.length);
  show('escaped', world.countEscaped());
}

async function run(): Promise<never> {
  const segcast = await load();
  const world = new World(segcast);
  const canvas = element('view', HTMLCanvasElement);
  const paused = element('paused', HTMLInputElement);
  const pen = canvas.getContext('2d');
  if (!pen) throw new Error('this browser has no 2D canvas');
  show('backend', segcast.backend);
  bindSlider('agents', world.setAgentCount.bind(world));
  bindSlider('bullets', world.setBulletCount.bind(world));
  makeDraggable(canvas, world.door);

  const frames: Frame[] = [];
  for (;;) {
    await new Promise(requestAnimationFrame);
    const frame = world.step(paused.checked);
    draw(pen, world, frame.sightings);
    if (frames.push(frame) === FRAMES_PER_REPORT) report(world, frames.splice(0));
  }
}

run().catch((problem: unknown) => {
  show('problem', `The playground has stopped. ${String(problem)}`);
  element('problem', HTMLElement).hidden = false;
});
