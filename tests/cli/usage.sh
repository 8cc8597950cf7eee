#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

exits 0 segcast --version
counts 1 out '^segcast [0-9]*\.[0-9]*\.[0-9]*$'

# Every command has help, and its example works.
cp walls.csv level.csv
cp rays.csv bullets.csv
lines x,y 0,0 1,0 >agents.csv
cp agents.csv points.csv
exits 0 segcast --help
commands=$(sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' out)
[ "$(echo "$commands" | wc -l)" -eq 14 ] || fail "commands: $commands"
for command in $commands; do
  exits 0 segcast "$command" --help
  says out "Usage: segcast $command"
  example=$(tail -n 1 out)
  says out "  segcast $command "
  exits 0 sh -c "$example"
done

refuses 2 'a command is missing' segcast
refuses 2 "no command 'shoot'" segcast shoot
refuses 2 'RAYS is missing' segcast cast walls.csv
refuses 2 "too many: 'more'" segcast cast walls.csv rays.csv more
refuses 2 'no option --json' segcast cast walls.csv rays.csv --json
refuses 2 '--mode needs a value' segcast cast walls.csv rays.csv --mode
refuses 2 '--output needs a value' segcast cast walls.csv rays.csv --output --flat
refuses 2 '--flat takes no value' segcast cast walls.csv rays.csv --flat=0
refuses 2 'given twice' segcast cast walls.csv rays.csv --mode all --mode any
refuses 2 "not 'first'" segcast cast walls.csv rays.csv --mode first
refuses 2 'need --mode all' segcast cast walls.csv rays.csv --max-per-ray 2
refuses 2 "from 1 to 256, not '0'" segcast cast walls.csv rays.csv --threads 0
refuses 2 'mmx: no such back end' segcast cast walls.csv rays.csv --backend mmx
refuses 2 'SEGCAST_BACKEND=mmx' env SEGCAST_BACKEND=mmx segcast backends
absent=$(lines neon sse2 | grep -v -x -F "$(segcast backends)" | head -n 1)
refuses 2 'cannot run here' segcast cast walls.csv rays.csv --backend "$absent"
refuses 2 "only one file can be '-'" segcast cast - - <walls.csv
refuses 2 '--frames N is missing' segcast fly walls.csv rays.csv
refuses 2 "not 'maze'" segcast generate maze
refuses 2 'WALLS is missing' segcast generate rays

refuses 1 'nowhere.csv: cannot open' segcast cast nowhere.csv rays.csv
refuses 1 '.: cannot' segcast cast . rays.csv
lines x,y,dx,dy,note 0,0,1,1,a 0,0,x,1,b >bad.csv
refuses 1 "bad.csv: line 3, column 3: dx 'x'" segcast cast walls.csv bad.csv
