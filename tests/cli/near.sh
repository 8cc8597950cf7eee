#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

lines x,y 0,0 9,5 3,0.5 >points.csv
exits 0 segcast near walls.csv points.csv --stats
holds out point,segment,distance,x,y 0,1,2,2,0 1,0,5,6,1 2,1,1,2,0.5
says err ' 3 points in '
exits 0 segcast near walls.csv points.csv --radius 2
holds out point,segment,distance,x,y 0,1,2,2,0 1,,2,9,5 2,1,1,2,0.5
exits 0 segcast near walls.csv points.csv --radius 1.5 --all
holds out point,segment,distance,x,y,depth,nx,ny 2,1,1,2,0.5,0.5,1,0 2,2,1,4,0.5,0.5,-1,0
exits 0 segcast near walls.csv points.csv --all
says err 'only the walls that a point touches'

lines x,y,radius,mask,ignore 0,0,inf,2, 0,0,inf,3,80 0,0,1,3, >filtered.csv
exits 0 segcast near walls.csv filtered.csv
holds out point,segment,distance,x,y 0,0,6,6,0 1,0,6,6,0 2,,1,0,0

# More overlaps than one batch holds.
awk 'BEGIN { print "ax,ay,bx,by"; for (i = 0; i < 18000; i++) print i ",1," i ",2" }' >comb.csv
awk 'BEGIN { print "x,y"; for (i = 0; i < 60; i++) print i ",0" }' >row.csv
exits 0 segcast near comb.csv row.csv --all --radius 1e6 --threads 2
counts $((60 * 18000 + 1)) out ''
counts 60 out '^\([0-9]*\),\1,1,\1,1,'

refuses 2 'neither --all nor --radius' segcast near walls.csv points.csv --inside --all
refuses 2 'has a radius column' segcast near walls.csv filtered.csv --radius 1
refuses 2 "not '-1'" segcast near walls.csv points.csv --radius -1
lines x,y,radius 0,0,-1 >bad.csv
refuses 1 "line 2, column 3: radius '-1' is negative" segcast near walls.csv bad.csv
lines x,z 0,0 >flat.csv
refuses 1 'no column y; points need x,y' segcast near walls.csv flat.csv
