#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"
segcast generate dungeon --count 100 --output level.csv
backends=$(segcast backends | wc -l)

exits 0 segcast check level.csv --count 300
counts $((2 * backends - 1)) out ',300,same$'
exits 0 segcast check walls.csv rays.csv --skip-start
says out portable,flat,2,same

# The case has one wall and one ray, and running it prints what it says the reference printed.
exits 1 env FAULT=closest segcast_faulty check level.csv --count 300 --output case.sh
says err 'portable, indexed, differs from the reference in mode closest'
exits 0 sh case.sh
counts 2 case-walls.csv ''
counts 2 case-rays.csv ''
grep '^0,1,' case.sh >rows
counts 2 rows ''
[ "$(uniq rows | wc -l)" -eq 2 ] || fail 'the case shows no difference'
says out "$(head -n 1 rows)"

exits 1 env FAULT=all segcast_faulty check level.csv --count 300
says err 'in mode all'
cp out case.sh
exits 0 sh case.sh
counts 2 case-walls.csv ''
counts 3 case-rays.csv ''

refuses 1 'portable differs from the reference on rays' \
  env FAULT=closest segcast_faulty bench level.csv
for command in 'check --count 10' bench; do
  refuses 1 'portable differs from the reference on polygons' \
    sh -c "FAULT=view segcast_faulty $command level.csv"
done
cp walls.csv 'a"b.csv'
exits 0 segcast bench 'a"b.csv' --seconds 1 --json
says out '"level": "a\"b.csv",'
says out '"walls": 3,'
counts "$backends" out \
  '{"backend": "[a-z0-9]*", "rays_per_second": [1-9].*"agents_in_1_ms": [0-9]*,'
counts "$backends" out '"polygons_per_second": [1-9][0-9]*, "scans_per_second": [1-9][0-9]*}'
counts 1 out '"scalar".*"speedup_over_scalar": 1.0,'
cp walls.csv 'a,=1;=2'
exits 0 segcast bench 'a,=1;=2' --seconds 1
says out '# level: a =1 =2'
counts 1 out '^# cpu: .'
says out backend,rays_per_second,speedup_over_scalar,rays_in_1_ms,bullets_in_1_ms,agents_in_1_ms
says out agents_in_1_ms,polygons_per_second,scans_per_second
counts "$backends" out '^[a-z0-9]*,[1-9][0-9]*,[0-9.]*,[0-9]*,[0-9]*,[0-9]*,[1-9][0-9]*,[1-9][0-9]*$'
