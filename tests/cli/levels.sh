#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

lines 'One sided;Radius;x2;y2;x1;y1' 'yes;0,5;3;4;0,1;2' >saved.csv
exits 0 segcast convert saved.csv
holds out ax,ay,bx,by,radius,one_sided 0.1,2,3,4,0.5,1

write_wad 'a:b.WAD'
exits 0 segcast convert 'a:b.WAD:MAP02'
holds out ax,ay,bx,by,layers,solid 128,-32,0,300,1,1
cp out hexen
same_as hexen segcast convert -:MAP02 <'a:b.WAD'
refuses 1 'it has E1M1 MAP02' segcast convert 'a:b.WAD'

lines 'type octile' 'height 1' 'width 3' map ..@ >grid.map
exits 0 segcast convert - <grid.map
sort out >sorted
holds sorted 0,0,0,1,1 0,1,2,1,1 2,0,0,0,1 2,1,2,0,1 ax,ay,bx,by,solid

lines ax,ay,bx,by,radius 0,0,1,1,0 1,1,0,0,0 0,1,1,0,0 5,-2,5,-2,1 0,0,1,1,0 >repeats.csv
exits 0 segcast info repeats.csv
grep -v _bytes out >facts
holds facts property,value segments,5 duplicates,2 zero_length,1 with_radius,1 one_sided,0 \
  min_x,0 min_y,-2 max_x,5 max_y,1
counts 2 out '_bytes,[1-9]'
exits 0 segcast info repeats.csv --mesh on
counts 1 out '^mesh_bytes,[1-9]'
exits 0 segcast info repeats.csv --mesh off
says out mesh_bytes,0

for kind in dungeon city town soup; do
  segcast generate $kind --count 200 --output level.csv
  same_as level.csv segcast generate $kind --count 200 --seed 1
  same_as level.csv segcast convert level.csv
  if segcast generate $kind --count 200 --seed 2 | cmp -s - level.csv; then
    fail "the seed does not change a $kind"
  fi
done
exits 0 segcast generate agents grid.map --count 7
counts 7 out '^[01].5,0.5,0.5,.*,120$'
exits 0 segcast generate points grid.map --count 7
counts 7 out '^[01].5,0.5$'
exits 0 segcast generate bullets grid.map --count 7
counts 7 out '^[01].5,0.5,'

# The picture is 960 pixels for x from 0 to 6, inside a margin of 20, with y up.
name=$(printf '<b>&"\377.csv')
cp walls.csv "$name" 2>/dev/null || { name='<b>&".csv' && cp walls.csv "$name"; }
exits 0 segcast draw "./$name" --rays rays.csv
says out '<title>&lt;b&gt;&amp;&quot;'
says out '.csv: 3 walls, 2 rays</title>'
[ "$(tr -d -c '\377' <out | wc -c)" -eq 0 ] || fail 'a byte that is not UTF-8 reached the SVG'
says out '<line x1="340" y1="980" x2="340" y2="660"/>'
says out '<line x1="20" y1="820" x2="340" y2="820" '
says out '<line x1="340" y1="820" x2="330" y2="820"/>'

lines x,y,range,facing_x,facing_y,fov 0,0,1,0,1,180 0,1,0,0,0,360 >agents.csv
exits 0 segcast draw walls.csv --agents agents.csv
counts 1 out '<polygon'
says out 180,180
says out ' 20,20 '
says out -140,180
counts 1 out '<line x1="20" y1="180" x2="20" y2="20"/>'
exits 0 segcast draw walls.csv --rays rays.csv --count 1
says out '3 walls, 1 ray<'

# The way that a refusal names works.
if command -v jq >/dev/null; then
  lines '{"resolution": {"pixels_per_grid": 64},' \
    '"line_of_sight": [[{"x": 0, "y": 0}, {"x": 4, "y": 0}, {"x": 4, "y": 1.5}]],' \
    '"portals": [{"closed": true, "bounds": [{"x": 4, "y": 1.5}, {"x": 4, "y": 3}]},' \
    '{"closed": false, "bounds": [{"x": 9, "y": 9}, {"x": 9, "y": 8}]}]}' >INPUT
  refuses 1 'a Universal VTT map' segcast convert INPUT
  sh -c "$(sed 's/.*with: //' err)"
  exits 0 segcast convert OUTPUT.csv
  holds out ax,ay,bx,by 0,0,4,0 4,0,4,1.5 4,1.5,4,3
fi
