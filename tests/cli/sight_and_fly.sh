#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

lines x,y 0,0 3,0 0,5 1,0 >agents.csv
exits 0 segcast sight walls.csv agents.csv
holds out observer,target 0,2 0,3 1,2 2,0 2,1 2,3 3,0 3,2

# 0 looks up; 1 sees through layer 1, but only so far; 2 has the id of the two nearer walls.
lines x,y,range,facing_x,facing_y,fov,id,mask \
  0,0,inf,0,1,90,,3 3,0,3,0,0,360,,2 5,0,9,-1,0,10,80,3 0,5,0,0,0,360,,3 >guards.csv
exits 0 segcast sight walls.csv guards.csv
holds out observer,target 0,3 1,0 1,2 2,0 2,1

# Agents 0 and 1 are a team, and each team looks only for the other.
lines x,y,target_layers,target_mask 0,5,1,2 1,5,1,2 2,5,2,1 >teams.csv
exits 0 segcast sight walls.csv teams.csv
holds out observer,target 0,2 1,2 2,0 2,1
# Agent 1 is behind a wall, but wide enough to show past it.
lines x,y,target_radius 0,0,0 3,0,2 >bodies.csv
exits 0 segcast sight walls.csv bodies.csv
holds out observer,target 0,1
# Agents 0 and 1 are parts of one thing; those with no id are not.
lines x,y,id 0,5,7 1,5,7 2,5, 3,5, >parts.csv
exits 0 segcast sight walls.csv parts.csv
holds out observer,target 0,2 0,3 1,2 1,3 2,0 2,1 2,3 3,0 3,1 3,2

# Walls with no id column have no ids, so no agent sees through one and no bullet leaves a room.
lines ax,ay,bx,by 9,9,9,8 1,-1,1,1 >unnamed.csv
lines x,y,id 0,0,0 2,0,1 >numbered.csv
exits 0 segcast sight unnamed.csv numbered.csv
holds out observer,target
counts 0 err ''
lines 0,0,10,0 10,0,10,10 10,10,0,10 0,10,0,0 >room.csv
lines x,y,dx,dy,ignore 5,5,8,0,0 5,5,8,0,1 5,5,8,0,2 5,5,8,0,3 >owned.csv
exits 0 segcast fly room.csv owned.csv --frames 1
round
counts 4 out '^[0-3],7,5,-8,0,1$'

# A right angle that faces up has both its edges.
lines x,y,heading,fov 0,20,1.5707963267948966,90 3,23,0,0 -3,23,3.14159,0 >corner.csv
exits 0 segcast sight walls.csv corner.csv --heading radians
holds out observer,target 0,1 0,2
refuses 1 '--heading degrees' segcast sight walls.csv corner.csv

# More agents than one batch holds, in a row in which each sees its neighbours.
awk 'BEGIN { print "x,y,range"; for (i = 0; i < 5000; i++) print i ",9,1" }' >row.csv
awk 'BEGIN { print "observer,target"
  for (i = 1; i < 5000; i++) print i-1 "," i "\n" i "," i-1 }' >pairs
same_as pairs segcast sight walls.csv row.csv --threads 2

awk 'BEGIN { print "x,y,range,target_layers,target_mask"
  for (i = 0; i < 5000; i++) print i ",9,2," 1 + i % 2 "," 2 - i % 2 }' >rivals.csv
same_as pairs segcast sight walls.csv rivals.csv

# More pairs than the first buffer holds.
awk 'BEGIN { print "x,y"; for (i = 0; i < 1030; i++) print i ",9" }' >open.csv
exits 0 segcast sight walls.csv open.csv
counts $((1030 * 1029 + 1)) out ''

# One bullet shuttles between x = 2 and x = 4, one flies free, and one starts on a wall.
lines x,y,dx,dy 3,0,0.7,0 0,5,1,0.5 2,0,1,0 >bullets.csv
exits 0 segcast fly walls.csv bullets.csv --frames 8
awk -F, 'NR == 2 { $2 = sprintf("%.3f", $2) } { print }' OFS=, out >rounded
holds rounded bullet,x,y,dx,dy,bounces 0,3.400,0,-0.7,0,3 1,8,9,1,0.5,0 2,2,0,1,0,0
says err 'stay put: 1'

lines x,y,end_x,end_y 0,5,1,7 >ends.csv
exits 0 segcast fly walls.csv ends.csv --frames 3
holds out bullet,x,y,dx,dy,bounces 0,3,11,1,2,0
exits 0 segcast fly walls.csv ends.csv --frames 0
holds out bullet,x,y,dx,dy,bounces 0,0,5,1,2,0

awk 'BEGIN { print "x,y,dx,dy"; for (i = 0; i < 20000; i++) print i ",5,1,0" }' >swarm.csv
exits 0 segcast fly walls.csv swarm.csv --frames 2 --threads 2
says out 19999,20001,5,1,0,0

lines x,y,dx,dy 0,5,1,0 0,5,5e11,0 >fast.csv
refuses 1 'bullet 1 flies out of range (2^40) in frame 3' segcast fly walls.csv fast.csv --frames 9
