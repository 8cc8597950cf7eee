#!/bin/sh
# What version 1.1.0 wrote opens whole, and gives the answers that it gave.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

cp "$tests"/written_by_1.1.0/*.csv .
for level in dungeon soup every_column far three_decimals; do
  same_as $level.csv segcast convert $level.csv
  counts 0 err ''
done
same_as sight.csv segcast sight dungeon.csv agents.csv
same_as near.csv segcast near dungeon.csv points.csv
same_as flown.csv segcast fly dungeon.csv bullets.csv --frames 3

# Walls no longer take their numbers as ids.
cut -d, -f1-4,6- hits.csv >expected
segcast cast dungeon.csv rays.csv | cut -d, -f1-4,6- | cmp - expected

# Results are tables too.
exits 0 segcast fly dungeon.csv flown.csv --frames 0
cut -d, -f1-5 flown.csv >expected
cut -d, -f1-5 out | cmp - expected
exits 0 segcast near dungeon.csv hits.csv
counts 7 out ''
