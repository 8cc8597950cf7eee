// Joins the page to the simulation.
import { load } from '../src/index.js';
import { draw, MOST_CONES, MOST_PAIRS, PARTS, type Shown } from './draw.js';
import { Input } from './input.js';
import { Stage } from './stage.js';
import { World } from './world.js';

/** Browsers round their clocks, so times are averaged over this many milliseconds. */
const REPORT_PERIOD = 400;

function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

function show(id: string, text: string | number): void {
  element(id, HTMLElement).textContent = text.toLocaleString('en');
}

const control = (id: string): HTMLInputElement => element(id, HTMLInputElement);

class Playground {
  private readonly stage: Stage;
  private readonly input: Input;
  private readonly shown: Shown = new Set(PARTS);
  private paused = false;
  /** While paused, a frame is made only after a change. */
  private changed = true;
  private last: number | undefined;
  private reported = -Infinity;
  private times: number[] = [];

  constructor(private readonly world: World) {
    const onChange = (): void => {
      this.changed = true;
    };
    const canvas = element('view', HTMLCanvasElement);
    this.stage = new Stage(canvas, element('stage', HTMLElement), onChange);
    this.input = new Input(this.stage, world, onChange);
    if (matchMedia('(prefers-reduced-motion: reduce)').matches) control('paused').checked = true;
    document.addEventListener('input', this.readControls.bind(this));
    element('restart', HTMLButtonElement).addEventListener('click', this.reset.bind(this));
    this.readControls();
  }

  frame(now: number): void {
    const seconds = this.paused ? 0 : (now - (this.last ?? now)) / 1000;
    this.last = now;
    if (this.paused && !this.changed) return;
    this.changed = false;
    const start = performance.now();
    this.world.step(seconds);
    this.times.push(performance.now() - start);
    draw(this.stage.pen, this.world, this.shown, this.stage.scale);
    this.caption();
    if (this.paused || now - this.reported > REPORT_PERIOD) this.report(now);
  }

  /** Everything starts again, but a pause goes on. */
  private reset(): void {
    control('paused').form?.reset();
    control('paused').checked = this.paused;
    this.world.reset();
    this.readControls();
  }

  private readControls(): void {
    const { world, shown } = this;
    for (const id of ['agents', 'bullets'] as const) {
      world[id].setCount(control(id).valueAsNumber);
      show(`${id}-count`, control(id).valueAsNumber);
    }
    show('cone-limit', control('agents').valueAsNumber > MOST_CONES ? `(${MOST_CONES} drawn)` : '');
    if (control('show-fog').checked && !shown.has('fog')) world.fog.out.bits.fill(0);
    shown.clear();
    for (const part of PARTS) if (control(`show-${part}`).checked) shown.add(part);
    for (const tool of ['light', 'dig', 'build'] as const) {
      if (control(`tool-${tool}`).checked) this.input.tool = tool;
    }
    this.paused = control('paused').checked;
    this.changed = true;
  }

  /** The figures that the picture shows. */
  private caption(): void {
    const pairs = this.world.visitPairs();
    show('pairs', pairs);
    show('pair-limit', pairs > MOST_PAIRS ? `(${MOST_PAIRS} drawn)` : '');
    show('exposure', `${Math.round(100 * this.world.tower.exposure)}%`);
  }

  private report(now: number): void {
    const { times, world } = this;
    show('total', `${(times.reduce((sum, time) => sum + time) / times.length).toFixed(2)} ms`);
    show('escaped', world.countEscaped());
    this.times = [];
    this.reported = now;
  }
}

async function run(): Promise<never> {
  const segcast = await load();
  const playground = new Playground(new World(segcast));
  show('version', segcast.version);
  element('status', HTMLElement).hidden = true;
  for (;;) playground.frame(await new Promise(requestAnimationFrame));
}

run().catch((problem: unknown) => {
  show('status', `The playground has stopped. ${String(problem)}`);
  element('status', HTMLElement).hidden = false;
});
