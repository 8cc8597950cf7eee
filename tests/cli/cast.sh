#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"
header=ray,hit,t,segment,id,x,y,nx,ny
first=0,1,0.25,1,80,2,0,-1,0
second=0,1,0.5,2,80,4,0,-1,0
third=0,1,0.75,0,70,6,0,-1,0

exits 0 segcast cast walls.csv rays.csv
holds out $header $first 1,0,1,,,8,5.5,0,0
counts 0 err ''
cp out closest
exits 0 segcast cast walls.csv rays.csv --mode any
holds out ray,hit 0,1 1,0
exits 0 segcast cast --mode=all walls.csv rays.csv
holds out $header $first $second $third
exits 0 segcast cast walls.csv rays.csv --mode all --max-per-ray 2
holds out $header $first $second
exits 0 segcast cast walls.csv rays.csv --mode all --one-per-collidable
holds out $header $first $third

lines x,y,end_x,end_y 2,0,6,0 >touching.csv
exits 0 segcast cast walls.csv touching.csv --mode all --skip-start
holds out $header 0,1,0.5,2,80,4,0,-1,0 0,1,1,0,70,6,0,-1,0
exits 0 segcast cast walls.csv touching.csv --mode all --skip-end
holds out $header 0,1,0,1,80,2,0,-1,0 0,1,0.5,2,80,4,0,-1,0

lines x,y,dx,dy,mask,ignore,radius 0,0,8,0,2,,0 0,0,8,0,3,80,0 0,0,8,0,3,,1 >filtered.csv
exits 0 segcast cast walls.csv filtered.csv
holds out $header $third 1,1,0.75,0,70,6,0,-1,0 2,1,0.125,1,80,1,0,-1,0

same_as closest segcast cast - rays.csv <walls.csv
tail -n +2 rays.csv >bare.csv
same_as closest segcast cast walls.csv - --columns x,y,dx,dy <bare.csv
refuses 1 '--columns x,y,dx,dy' segcast cast walls.csv bare.csv
same_as closest segcast cast walls.csv rays.csv --stats
says err "$(segcast backends | head -n 1): 2 rays in"

lines ax,ay,bx,by >no_walls.csv
exits 0 segcast cast no_walls.csv rays.csv --mode any
holds out ray,hit 0,0 1,0
lines x,y,dx,dy >no_rays.csv
exits 0 segcast cast walls.csv no_rays.csv
holds out $header

# More rays than one batch holds: every way to answer them gives one result.
segcast generate dungeon --count 25 --output room.csv
segcast generate rays room.csv --count 70000 --output many.csv
segcast cast room.csv many.csv --output expected
counts 1 expected '^69999,'
counts 70001 expected ''
same_as expected segcast cast room.csv many.csv --threads 3
same_as expected segcast cast room.csv many.csv --flat
for backend in $(segcast backends); do
  same_as closest segcast cast walls.csv rays.csv --backend "$backend" --stats
  says err "$backend: "
  exits 0 env SEGCAST_BACKEND="$backend" segcast backends
  [ "$(head -n 1 out)" = "$backend" ] || fail "$backend is chosen, but not first"
done

# More contacts than the first buffer holds.
awk 'BEGIN { for (i = 1; i <= 300; i++) print i, -1, i, 1 }' >fence.csv
awk 'BEGIN { print "x,y,dx,dy"; for (i = 0; i < 100; i++) print "0,0,512,0" }' >batch.csv
exits 0 segcast cast fence.csv batch.csv --mode all
counts 30001 out ''
says out 99,1,0.5,255,,256,0,-1,0
