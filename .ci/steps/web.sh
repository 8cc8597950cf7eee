#!/usr/bin/env bash
# The ES module and the playground: types, lint, tests, and an install from "npm pack".
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

make_outside_folder
cd web
npm pack --pack-destination "$outside" # builds first
npm run lint
npm test

say "Using the packed module from TypeScript"
cp test/consumer.mts "$outside"
cd "$outside"
echo '{}' >package.json
npm install --offline --no-audit ./segcast-*.tgz
modules=$root/web/node_modules
"$modules/.bin/tsc" --strict --module nodenext --typeRoots "$modules/@types" consumer.mts
node consumer.mjs
