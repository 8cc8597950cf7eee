#!/bin/sh
# Moving walls, piercing and leaving.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

# rounded: the output, with x to two decimals.
rounded() {
  awk -F, 'NR > 1 { $2 = sprintf("%.2f", $2) } { print }' OFS=, out >rounded
}

# Wall 1 is a paddle that comes at 1, and meets a ball at rest halfway through the third frame.
# A bullet that ignores its id, 1, is left alone, and so is one that ignores wall 2.
lines ax,ay,bx,by,id,move_x,move_y 50,-1,50,1,0,0,0 0,-1,0,1,1,1,0 2,4,2,6,2,0,0 >paddle.csv
same_as paddle.csv segcast convert paddle.csv
lines x,y,dx,dy,ignore 2.5,0,0,0, 2.5,0,0,0,1 0,5,1,0,2 >balls.csv
exits 0 segcast fly paddle.csv balls.csv --frames 5
rounded
holds rounded bullet,x,y,dx,dy,bounces 0,7.50,0,2,0,1 1,2.50,0,0,0,0 2,5.00,5,1,0,0
exits 0 segcast cast paddle.csv balls.csv --mode any
holds out ray,hit 0,0 1,0 2,0

# Each batch of bullets finds the walls where they start.
awk 'BEGIN { print "x,y,dx,dy"; for (i = 0; i < 17000; i++) print "2.5,0,0,0" }' >swarm.csv
exits 0 segcast fly paddle.csv swarm.csv --frames 5
rounded
counts 17000 rounded ',7.50,0,2,0,1$'

lines ax,ay,bx,by,move_x 3,-1,3,1,0 0,-1,0,1,4 >press.csv
lines x,y,dx,dy 2,0,0,0 2,5,0,0 >caught.csv
exits 0 segcast fly press.csv caught.csv --frames 2 --flags
says err 'crushed against another: 1'
cut -d, -f1,10 out >crushed
holds crushed bullet,crushed 0,1 1,0
awk -F, 'NR == 2 && $2 >= 3 { exit 1 }' out || fail 'a bullet was pushed through the wall'

lines ax,ay,bx,by,move_y 0,0,1,0,0 0,9,1,9,4e11 >rocket.csv
refuses 1 'wall 1 moves out of range (2^40) by frame' segcast fly rocket.csv caught.csv --frames 9

# Three bodies on layer 1, each four frames across, and then a wall on layer 2.
lines ax,ay,bx,by,radius,layers 2,0,2,0,0.5,1 4,0,4,0,0.5,1 6,0,6,0,0.5,1 9,-1,9,1,0,2 >targets.csv
lines x,y,dx,dy,pierce_mask,pierces_left 0.1,0,0.25,0,1,5 0.1,0,0.25,0,1,2 >shots.csv
exits 0 segcast fly targets.csv shots.csv --frames 30 --flags
rounded
holds rounded bullet,x,y,dx,dy,bounces,pierces,stopped,capped,in_contact,crushed \
  0,7.60,0,0.25,0,0,3,0,0,0,0 1,5.50,0,0,0,0,2,1,0,0,0
# On its way back it pierces them all again.
lines x,y,dx,dy,pierce_mask 0.1,0,0.25,0,1 >endless.csv
exits 0 segcast fly targets.csv endless.csv --frames 70
rounded
holds rounded bullet,x,y,dx,dy,bounces,pierces 0,0.40,0,-0.25,0,1,6
exits 0 segcast cast targets.csv endless.csv
says err "ignored: 'pierce_mask'"
lines x,y,dx,dy,pierce_mask,ignore2 0,0,1,0,0,7 0,0,1,0,1,7 >both.csv
refuses 1 'bullet 1 has both a pierce_mask and an ignore2' segcast fly targets.csv both.csv --frames 1

# A body that touches the wall at x = 2 and heads away from it.
lines x,y,dx,dy,radius 1.5,0,-1,0,0.5 >leaving.csv
exits 0 segcast cast walls.csv leaving.csv --mode any
holds out ray,hit 0,1
exits 0 segcast cast walls.csv leaving.csv --mode any --skip-leaving
holds out ray,hit 0,0
exits 0 segcast fly walls.csv leaving.csv --frames 2
holds out bullet,x,y,dx,dy,bounces 0,-0.5,0,-1,0,0
exits 0 segcast fly walls.csv leaving.csv --frames 2 --skip-leaving
holds out bullet,x,y,dx,dy,bounces 0,-0.5,0,-1,0,0

# The first bullet slides, the second stops at its second contact, and the third at its first.
lines x,y,dx,dy,loss,bounces_left,bounce_mask 1.5,0,1,0.25,1,-1,3 3,0,2,0,0,1,3 3,0,2,0,0,9,2 >kinds.csv
exits 0 segcast fly walls.csv kinds.csv --frames 2
rounded
cut -d, -f1,2,4,5 rounded >moves
holds moves bullet,x,dx,dy 0,2.00,0,0.25 1,2.00,0,0 2,4.00,0,0

# A box of plain walls with one id is one passage each way, though each takes several frames.
lines ax,ay,bx,by,id,layers 2,-1,2,1,7,1 3,-1,3,1,7,1 5,-1,5,1,,2 >pane.csv
exits 0 segcast fly pane.csv endless.csv --frames 38
rounded
holds rounded bullet,x,y,dx,dy,bounces,pierces 0,0.40,0,-0.25,0,1,2
