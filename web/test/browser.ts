// Headless Chromium, for the tests that need a page.
import { execFileSync } from 'node:child_process';
import { type Browser, chromium } from 'playwright-core';

export function launch(): Promise<Browser> {
  const onPath = (): string => execFileSync('sh', ['-c', 'command -v chromium']).toString().trim();
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath(),
    args: ['--disable-gpu', '--disable-quic'],
  });
}
