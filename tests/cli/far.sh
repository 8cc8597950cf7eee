#!/bin/sh
# Survey coordinates go in and come out as the user has them.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

lines ax,ay,bx,by 500000,4649776,500010,4649776 >site.csv
lines x,y,end_x,end_y 500005,4649770,500005,4649775.8 500005.101,4649770,500005.101,4649782 >shots.csv
exits 0 segcast cast site.csv shots.csv
holds out ray,hit,t,segment,id,x,y,nx,ny 0,0,1,,,500005,4649775.8,0,0 1,1,0.5,0,,500005.101,4649776,0,-1
counts 0 err ''
exits 0 segcast cast site.csv shots.csv --mode any --origin 0,0
holds out ray,hit 0,1 1,1

lines x,y,range 500005,4649775.8,0.25 >eye.csv
exits 0 segcast near site.csv eye.csv
round
holds out point,segment,distance,x,y 0,0,0.2,500005,4649776
exits 0 segcast scan site.csv eye.csv --beams 4
round
says out 0,1,500005,4649776.05,0.8,0.2,0
exits 0 segcast view site.csv eye.csv
round
says out 0,500005.15,4649776,0
exits 0 segcast fog site.csv eye.csv --cell 0.25
holds out column,row 2000019,18599103 2000020,18599103
lines x,y,dx,dy 500005,4649775.8,0,0.5 >ball.csv
exits 0 segcast fly site.csv ball.csv --frames 1
round
holds out bullet,x,y,dx,dy,bounces 0,500005,4649775.7,0,-0.5,1

lines ax,ay,bx,by -500000.101,4649776.3,-500010.07,4649770.001 >fine.csv
same_as fine.csv segcast convert fine.csv
exits 0 segcast info fine.csv
says out min_x,-500010.07
counts 2 out '^origin_[xy],-*[45][0-9.]*$'
exits 0 segcast generate points fine.csv --count 5
counts 5 out '^-5000[01][0-9.]*,464977[0-9.]*$'

# With no walls, the agents set the origin.
lines ax,ay,bx,by >none.csv
lines x,y,range 0,4649776.1,0.15 0,4649776.3,0.25 >pair.csv
exits 0 segcast sight none.csv pair.csv
holds out observer,target 1,0

# No origin suits both a site and a stray wall or corner at (0, 0).
lines 0,0,1,1 500000.2,4649776.2,500010.2,4649776.2 >both.csv
refuses 1 'no origin suits all' segcast convert both.csv
exits 0 segcast cast both.csv shots.csv --mode any --origin 500000,4649776
holds out ray,hit 0,0 1,1
lines 0,0,500000,4649776 500000,4649776,500010,4649776.2 >both.csv
refuses 1 'no origin suits all' segcast convert both.csv
lines 0,0,1,1 500000.2,4649776.2,500010,4649776 -500000,-4649776,-500010,-4649776 >both.csv
refuses 1 'no origin suits all' segcast convert both.csv

# Floats hold these walls, but not a ray among them. Nor do agents at both places pass.
lines 0,0,1,1 500000,4649776,500010,4649776 >both.csv
lines x,y,dx,dy 0,0,1,0 500005,4649775.8,0,0.1 >mixed.csv
refuses 1 'move these rays by 0.2' segcast cast both.csv mixed.csv
lines x,y,range 0,0,1 0,4649776.1,0.15 0,4649776.3,0.25 >mixed.csv
refuses 1 'so far from the origin' segcast sight walls.csv mixed.csv
refuses 1 'move these agents by 0.2' segcast sight none.csv mixed.csv
refuses 1 'pass --origin' segcast fly walls.csv ball.csv --frames 1

# A level that is simply large passes, and so do floats as they are printed.
lines 0.1,0,9000.1,0 -4649776.2,0,-4640000.2,0 4649776.2,0,4640000.2,0 >large.csv
lines x,y 4649776.2,1 4649777.2,1 >close.csv
exits 0 segcast near large.csv close.csv
lines ax,ay,bx,by 0,0,1,1 500000,2649776.3,500010,2649776.3 >printed.csv
exits 0 segcast convert printed.csv

refuses 2 "not '5'" segcast convert site.csv --origin 5
lines 'type octile' 'height 1' 'width 1' map . >grid.map
refuses 1 '--origin is for CSV' segcast convert grid.map --origin 5,5
