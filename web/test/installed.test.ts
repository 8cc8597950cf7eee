// The packed module, installed outside the checkout: in Node, under Vite and in a file: page.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build, createServer, type InlineConfig, preview } from 'vite';
import { launch } from './browser.js';
import { ALL, inWeb } from './room.js';

const project = mkdtempSync(join(tmpdir(), 'segcast-'));
/** Vite writes to the configuration that it is given. */
const vite = (): InlineConfig => ({ root: project, configFile: false, logLevel: 'error' });
const local = { host: '127.0.0.1', port: 0 };
/** Pages and bundlers are among the rarer checks. */
const browser = ALL ? await launch() : undefined;

function run(command: string, ...words: string[]): string {
  return execFileSync(command, words, { cwd: project }).toString();
}

function write(name: string, text: string): void {
  writeFileSync(join(project, name), text);
}

/** A page's script, which puts the answer to one ray, or else the error, in the title. */
function script(entry: string, source = ''): string {
  return `import { load } from '${entry}';
    load(${source})
      .then((segcast) => segcast.createScene({ ax: 1, ay: 0, bx: 1, by: 4 }))
      .then((scene) => scene.closestOne(0, 2, 4, 2).t, String)
      .then((text) => { document.title = text; });`;
}

async function titleOf(url: string | undefined): Promise<string> {
  const page = await (browser ?? assert.fail()).newPage();
  const crashed = new Promise((_, reject) => {
    page.on('pageerror', reject);
  });
  const loaded = page
    .goto(url ?? assert.fail('the server has no address'))
    .then(() => page.waitForFunction(() => document.title !== ''));
  await Promise.race([crashed, loaded]);
  const title = await page.title();
  await page.close();
  return title;
}

/** Bundles the script into a page, and opens that as a file. */
async function titleFromFile(entry: string, format: 'es' | 'iife'): Promise<string> {
  write('bundled.js', script(entry));
  const output = { format, entryFileNames: 'bundle.js' };
  const rollupOptions = { input: join(project, 'bundled.js'), output };
  await build({ ...vite(), base: './', build: { rollupOptions, minify: false } });
  const bundle = readFileSync(join(project, 'dist/bundle.js'), 'utf8');
  write('dist/file.html', `<script${format === 'es' ? ' type="module"' : ''}>${bundle}</script>`);
  return titleOf(pathToFileURL(join(project, 'dist/file.html')).href);
}

await test('the installed package', async (t) => {
  t.after(async () => {
    await browser?.close();
    rmSync(project, { recursive: true });
  });
  const packing = ['pack', '--ignore-scripts', '--silent', '--pack-destination', project];
  const tarball = execFileSync('npm', packing, { cwd: inWeb('.') })
    .toString()
    .trim();
  write('package.json', '{ "type": "module" }');
  run('npm', 'install', '--offline', '--no-audit', `./${tarball}`);
  write('index.html', '<script type="module" src="/main.js"></script>');
  write('main.js', script('segcast'));

  await t.test("runs the manual's examples, as TypeScript, and they print what they say", () => {
    const manual = readFileSync(inWeb('../docs/web.md'), 'utf8');
    const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
    assert.ok(examples.length > 0);
    for (const [i, code] of examples.entries()) write(`example${i}.ts`, code);
    const files = examples.map((_, i) => `example${i}.ts`);
    run(
      inWeb('node_modules/.bin/tsc'),
      '--strict',
      '--skipDefaultLibCheck',
      '--module',
      'nodenext',
      ...files,
    );
    for (const [i, code] of examples.entries()) {
      const said = [...code.matchAll(/console\.log\(.*\/\/ (.*\n)/g)].map(([, line]) => line);
      assert.equal(run(process.execPath, `example${i}.js`), said.join(''));
    }
  });

  if (!browser) return;

  await t.test(
    "loads under Vite's development server, which answers HTML for a wrong URL",
    async (t) => {
      write('wrong.html', '<script type="module" src="/wrong.js"></script>');
      write('wrong.js', script('segcast', "'/nowhere/segcast.wasm'"));
      const server = await (await createServer({ ...vite(), server: local })).listen();
      t.after(() => server.close());
      const url = server.resolvedUrls?.local[0];
      assert.equal(await titleOf(url), '0.25');
      assert.match(
        await titleOf(`${url ?? ''}wrong.html`),
        /text\/html, not WebAssembly.*Pass load/,
      );
    },
  );

  await t.test("loads from Vite's production build", async (t) => {
    process.env.NODE_ENV = 'production'; // the development server has set it for this process
    await build(vite());
    const server = await preview({ ...vite(), preview: local });
    t.after(() => server.close());
    assert.equal(await titleOf(server.resolvedUrls?.local[0]), '0.25');
  });

  await t.test("takes only the casts' module into a bundle of segcast/rays", async (t) => {
    write('main.js', script('segcast/rays'));
    await build(vite());
    const modules = readdirSync(join(project, 'dist/assets')).filter((name) =>
      name.endsWith('.wasm'),
    );
    assert.match(modules.join(), /^rays-[\w-]+\.wasm$/);
    const server = await preview({ ...vite(), preview: local });
    t.after(() => server.close());
    assert.equal(await titleOf(server.resolvedUrls?.local[0]), '0.25');
  });

  await t.test('in a file: page, gives a remedy that works', async () => {
    for (const format of ['es', 'iife'] as const) {
      assert.match(await titleFromFile('segcast', format), /from a file.*'segcast\/inline'/);
    }
    assert.match(await titleFromFile('segcast/rays', 'es'), /'segcast\/rays\/inline'/);
    for (const entry of ['segcast/inline', 'segcast/rays/inline']) {
      assert.equal(await titleFromFile(entry, 'iife'), '0.25');
    }
  });
});
