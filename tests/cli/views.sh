#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# A room of 8 by 4, with a screen that stands on its floor.
lines ax,ay,bx,by 0,0,8,0 8,0,8,4 8,4,0,4 0,4,0,0 4,0,4,2 >room.csv
lines x,y 2,1 >one.csv

exits 0 segcast view room.csv one.csv --stats
LC_ALL=C sort out >sorted
holds sorted 0,0,0,0 0,0,4,3 0,4,0,4 0,4,2, 0,8,4,2 observer,x,y,segment
counts 1 err '^[a-z0-9]*: 1 polygons in .* s, [0-9]* polygons per second; 5 walls indexed in'

lines x,y 2,1 4,1 >on_wall.csv
exits 0 segcast view room.csv on_wall.csv
says err 'agent 1 has no polygon (such agents: 1)'
exits 0 segcast view room.csv on_wall.csv --skip-start
counts 4 out '^1,'

lines x,y,range 2,2,1 >lamp.csv
exits 0 segcast view room.csv lamp.csv
counts 24 out '^0,.*,$'
exits 0 segcast view room.csv lamp.csv --tolerance 0.001
[ "$(wc -l <out)" -gt 70 ] || fail 'the tolerance adds no chords'
refuses 2 "at most 1, not '2'" segcast view room.csv lamp.csv --tolerance 2

lines x,y,range,facing_x,facing_y,fov 2,1,2.5,1,0,180 6,2,8,0,0,360 >lidar.csv
exits 0 segcast scan room.csv lidar.csv --beams 3
head -n 5 out >first
holds first observer,beam,end_x,end_y,t,distance,segment \
  0,0,2,-1.5,0.4,1,0 0,1,4.5,1,0.8,2,4 0,2,2,3.5,1,2.5, 1,0,14,2,0.25,2,1
refuses 2 '--beams N is missing' segcast scan room.csv lidar.csv
refuses 2 "not '0'" segcast scan room.csv lidar.csv --beams 0

# More beams than one batch holds.
awk 'BEGIN { print "x,y,range"; for (i = 0; i < 60; i++) print "6,2,8" }' >many.csv
exits 0 segcast scan room.csv many.csv --beams 20000
counts 60 out '^[0-9]*,5000,6,10,0.25,2,2$'
says out 59,19999,

# A grid's room shows its solid cells, corners included, and nothing behind them.
lines 'type octile' 'height 3' 'width 6' map @@@@@@ @.@..@ @@@@@@ >grid.map
lines x,y 1.5,1.5 >inmate.csv
exits 0 segcast fog grid.map inmate.csv
holds out column,row 0,0 1,0 2,0 0,1 1,1 2,1 0,2 1,2 2,2
cp out own
same_as own segcast fog grid.map inmate.csv --cell 1
exits 0 segcast fog grid.map inmate.csv --cell 0.5
holds out column,row 2,2 3,2 2,3 3,3
segcast convert grid.map --output grid.csv
exits 0 segcast fog grid.csv inmate.csv --cell 1
holds out column,row 1,1

exits 0 segcast fog room.csv one.csv --cell 2
holds out column,row 0,0 1,0 0,1 1,1 2,1
# Cells are counted from the origin, and those of the first and the last batch of agents all stay.
awk 'BEGIN { print "x,y,range\n-2.5,-0.5,0"; for (i = 0; i < 200; i++) print "6.5,3.5,0" }' >far.csv
exits 0 segcast fog room.csv far.csv --cell 1
holds out column,row -3,-1 6,3
refuses 2 '--cell SIZE is missing' segcast fog room.csv one.csv
refuses 2 'must be above 0' segcast fog room.csv one.csv --cell 0
refuses 2 "not '1,5'" segcast fog room.csv one.csv --cell 1,5
refuses 2 'more than the limit' segcast fog room.csv one.csv --cell 1e-4
lines ax,ay,bx,by 1e7,0,1e7,1 >remote.csv
lines x,y 10000004,0 >visitor.csv
refuses 2 'too small for 32-bit floats' segcast fog remote.csv visitor.csv --cell 0.5 --origin 0,0

# Neither the back end, nor the mesh, nor threads change an answer.
segcast generate dungeon --count 100 --output level.csv
segcast generate agents level.csv --count 70 --output agents.csv
agree() {
  segcast "$@" level.csv agents.csv --output expected
  [ "$(wc -l <expected)" -gt 70 ] || fail "few rows from: $*"
  same_as expected segcast "$@" level.csv agents.csv --backend scalar
  same_as expected segcast "$@" level.csv agents.csv --mesh off
  same_as expected segcast "$@" level.csv agents.csv --mesh on --threads 2
}
agree view
agree scan --beams 90
agree fog --cell 64
refuses 2 "--mesh is auto, on or off, not 'yes'" segcast view room.csv one.csv --mesh yes

# In a picture the room is 960 pixels wide, inside a margin of 20, with y up.
for show in sight view; do
  exits 0 segcast draw room.csv --agents one.csv --show $show
  sed -n 's/<polygon points="\(.*\)".*/\1/p' out | tr ' ' '\n' | LC_ALL=C sort >corners
  holds corners 20,20 20,500 500,260 500,500 980,20
done
exits 0 segcast draw room.csv --agents lidar.csv --beams 3
says out '<line x1="260" y1="380" x2="500" y2="380"/>'
says out '<circle cx="500" cy="380" r="2"/>'
exits 0 segcast draw room.csv --agents one.csv --cell 2
says out '<rect x="20" y="260" width="480" height="240"/>'
says out '<rect x="20" y="20" width="720" height="240"/>'
exits 0 segcast draw grid.map --agents inmate.csv --show fog
sed -n '/class="lit-solid"/,/<\/g>/p' out >solid
counts 4 solid '<rect'
refuses 2 'need --agents' segcast draw room.csv --show fog
refuses 2 '--beams N is missing' segcast draw room.csv --agents one.csv --show scan
refuses 2 '--cell is for --show fog' segcast draw room.csv --agents one.csv --cell 1 --beams 3
