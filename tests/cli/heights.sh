#!/bin/sh
# Heights, exposure and absorption.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

lines ax,ay,bx,by,top 4,-5,4,5,2 >low.csv
lines x,y,z,end_x,end_y,end_z 0,0,5,10,0,0 0,0,5,5,0,0 10,0,0,0,0,5 5,0,0,0,0,5 >shots.csv
exits 0 segcast cast low.csv shots.csv --mode any
holds out ray,hit 0,0 1,1 2,0 3,1
cp out expected
same_as expected segcast cast low.csv shots.csv --mode any --flat
exits 0 segcast cast low.csv rays.csv
says out 0,1,0.5,0,,4,0,-1,0

lines ax,ay,bx,by,solid,top 0,0,4,0,1,2 4,0,4,4,1,2 4,4,0,4,1,2 0,4,0,0,1,2 >shed.csv
lines x,y,z,dx,dy,dz -1,2,5,3,0,-5 >falling.csv
exits 0 segcast cast shed.csv falling.csv --entering
round
cut -d, -f1-3,6- out >roof
holds roof ray,hit,t,x,y,nx,ny,z,nz,entering 0,1,0.6,0.8,2,0,0,2,1,1
exits 0 segcast fly shed.csv falling.csv --frames 1
round
holds out bullet,x,y,dx,dy,bounces,z,dz 0,2,2,3,0,1,4,5
exits 0 segcast fly low.csv shots.csv --frames 1
says out 0,10,0,10,0,0,0,-5

lines x,y,z 0,0,5 10,0,0 5,0,0 >agents.csv
exits 0 segcast sight low.csv agents.csv
holds out observer,target 0,1 1,0 1,2 2,1
lines x,y,z,range 0,0,5,8 0,0,1,8 >eyes.csv
exits 0 segcast scan low.csv eyes.csv --beams 1
holds out observer,beam,end_x,end_y,t,distance,segment 0,0,8,0,1,8, 1,0,8,0,0.5,4,0
exits 0 segcast view low.csv eyes.csv
counts 0 out '^0,.*,0$'
counts 1 out '^1,.*,0$'
lines x,y,z,range 0.5,0.5,5,20 12,0.5,0,0 >tower.csv
exits 0 segcast fog low.csv tower.csv --cell 1
counts 1 out '^4,0$'
exits 0 segcast fog low.csv tower.csv --cell 1 --z 0
counts 0 out '^[45],0$'
counts 1 out '^6,0$'
lines x,y 0,0 >flat.csv
refuses 2 '--z needs agents with a z column' segcast fog low.csv flat.csv --cell 1 --z 0
refuses 1 'points have no z' segcast near low.csv agents.csv

exits 0 segcast draw low.csv --rays shots.csv --agents agents.csv
sed -n '/class="low-walls"/,/<\/g>/p' out >brown
counts 1 brown '<line'
exits 0 segcast check shed.csv --count 200
exits 0 segcast check low.csv shots.csv

# A WAD: a step up to 48 with a lintel from 96 at x = 64, and a shut door at x = 128.
write_wad level.wad
lines x,y,z,dx,dy,dz,mask 0.5,5,40,256,0,0,3 0.5,5,60,256,0,0,3 0.5,5,100,256,0,0,3 0.5,5,60,256,0,0,1 >level_shots.csv
exits 0 segcast cast level.wad:MAP03 level_shots.csv --heights
cut -d, -f6 out >stops
holds stops x 64 128 64 192
cp out expected
segcast convert level.wad:MAP03 --heights --output level.csv
same_as expected segcast cast level.csv level_shots.csv
exits 0 segcast cast level.wad:MAP03 level_shots.csv
cut -d, -f6 out >stops
holds stops x 128 128 128 192
exits 0 segcast generate agents level.wad:MAP03 --heights --count 20
says out fov,z
[ "$(grep -c ',33$' out)" -gt 3 ] || fail 'eyes are not 41 above the floor'
refuses 1 '--heights needs a WAD' segcast convert walls.csv --heights

lines 9,-5,9,0.05 9,0.4,9,5 >ajar.csv
lines x,y,target_radius,range 0,0,0,inf 10,0,0.5,0 0,1,0,0 >bodies.csv
exits 0 segcast sight ajar.csv bodies.csv --exposure
round
holds out observer,target,exposure 0,1,0.389 0,2,1

lines ax,ay,bx,by,radius,density 0,0,0,0,3,1 -9,-1,-9,1,0,0.25 >smoke.csv
lines x,y,end_x,end_y 2.9,0,2.8,0 2.9,0,-50,0 9,9,8,8 >looks.csv
exits 0 segcast cast smoke.csv looks.csv --mode absorption
round
holds out ray,absorption 0,0.1 1,6.15 2,0
refuses 2 'neither --flat' segcast cast smoke.csv looks.csv --mode absorption --flat
lines x,y,dx,dy,radius 0,0,1,0,0 0,0,1,0,1 >thick.csv
refuses 1 'ray 1 has a radius' segcast cast smoke.csv thick.csv --mode absorption
