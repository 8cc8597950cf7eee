#!/usr/bin/env bash
# The last commit as a FetchContent subproject, which in turn fetches SIMDe for its portable back end.
set -euo pipefail
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

make_outside_folder

# The installed headers stand in for SIMDe's repository, so that the check needs no network.
simde=$outside/simde
git init --quiet "$simde"
cp -r /usr/include/simde "$simde"
git -C "$simde" add .
git -C "$simde" -c user.name=CI -c user.email= commit --quiet --message "SIMDe's headers"

run_consumers parent -DCMAKE_BUILD_TYPE=Debug \
    -DSEGCAST_GIT_URL="file://$root" -DSEGCAST_GIT_TAG="$(git rev-parse HEAD)" \
    -DSEGCAST_PORTABLE=ON -DCMAKE_IGNORE_PATH='/usr/include;/usr/local/include' \
    -DSEGCAST_SIMDE_REPOSITORY="file://$simde" \
    -DSEGCAST_SIMDE_REVISION="$(git -C "$simde" rev-parse HEAD)"
[ -d "$outside/parent/build/_deps/segcast_simde-src/simde" ] || die "SIMDe was not fetched"

cmake --install "$outside/parent/build" --prefix "$outside/prefix"
[ ! -e "$outside/prefix" ] || die "segcast installed files on its parent's behalf"

quietly cmake "$outside/parent/build" -DCMAKE_BUILD_TYPE=
[[ $(ninja -C "$outside/parent/build" -t commands segcast | grep -F sse2.c.o | head -n 1) == *" -O3 "* ]] ||
    die "a parent with no build type gets an unoptimised library"
