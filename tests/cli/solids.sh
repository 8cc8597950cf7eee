#!/bin/sh
# Faces: what is inside, the way out, and where rays enter.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# box X Y X Y: its four faces.
box() {
  lines "$1,$2,$3,$2,1" "$3,$2,$3,$4,1" "$3,$4,$1,$4,1" "$1,$4,$1,$2,1"
}

{ lines ax,ay,bx,by,solid 20,0,30,0,0 && box 0 0 10 10; } >crate.csv
lines x,y 0.2,5 10,1 25,1 25,-1 >points.csv
exits 0 segcast near crate.csv points.csv --inside
holds out point,inside 0,1 1,1 2,0 3,0
refuses 1 solid segcast near walls.csv points.csv --inside

segcast near crate.csv points.csv --free --radius 0.5 --output free.csv
cp free.csv out
round
holds out point,x,y 0,-0.5,5 1,10.5,1 2,25,1 3,25,-1
exits 0 segcast near crate.csv free.csv --all --radius 0.5
counts 1 out ''
refuses 2 '--free goes with neither' segcast near crate.csv points.csv --free --inside

# The place that is printed is clear too, far from the origin.
{ lines ax,ay,bx,by,solid && box 500000 4649776 500016 4649792; } >building.csv
lines x,y 500000.2,4649780 500008,4649776 >buried.csv
segcast near building.csv buried.csv --free --output free.csv
exits 0 segcast near building.csv free.csv --inside
holds out point,inside 0,0 1,0

lines x,y,dx,dy -5,5,20,0 25,1,0,-2 0,5,-1,0 >through.csv
exits 0 segcast cast crate.csv through.csv --mode all --entering
cut -d, -f1,3,10 out >passages
holds passages ray,t,entering 0,0.25,1 0,0.75,-1 1,0.5,0
refuses 2 'needs --mode closest or all' segcast cast crate.csv through.csv --mode any --entering

# A lamp on a wall of tiles lights its own room, and all beyond a grid is solid.
lines 'type octile' 'height 2' 'width 7' map ...@... ...@... >rooms.map
lines x,y 3,1 >lamp.csv
exits 0 segcast view rooms.map lamp.csv
awk -F, 'NR == 2 { x = first_x = $2; y = first_y = $3 }
  NR > 2 { area += x * $3 - $2 * y; x = $2; y = $3 }
  END { print (area + x * first_y - first_x * y) / 2 }' out >area
holds area 6
lines x,y 1,1 3.5,1 -9,1 >spots.csv
segcast convert rooms.map --output rooms.csv
for level in rooms.map rooms.csv; do
  exits 0 segcast near $level spots.csv --inside
  holds out point,inside 0,0 1,1 2,1
done
lines 'type octile' 'height 2' 'width 4' map @@@@ @@@@ >rock.map
exits 0 segcast near rock.map spots.csv --inside
holds out point,inside 0,1 1,1 2,1
lines x,y,radius 1,1,5 >giant.csv
exits 0 segcast near rooms.map giant.csv --free
holds out point,x,y 0,,

write_wad level.wad
lines x,y 5,5 100,5 -5,5 200,5 >spots.csv
exits 0 segcast near level.wad:MAP03 spots.csv --inside
holds out point,inside 0,0 1,0 2,1 3,1

for kind in dungeon city town; do
  segcast generate $kind --count 200 --output level.csv
  segcast generate points level.csv --count 50 --output open.csv
  lines -9999,0 >>open.csv
  exits 0 segcast near level.csv open.csv --inside
  counts 50 out ',0$'
  says out 50,1
done

{ lines ax,ay,bx,by,solid 0,0,1,0,1 1,0,0,0,2; } >seam.csv
exits 0 segcast draw seam.csv
counts 1 out '<line'
exits 0 segcast info seam.csv
says out faces,1
