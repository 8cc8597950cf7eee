# shellcheck shell=sh
# Sourced by each test of the command, which then runs in an empty folder with a few small files.
# A test's two arguments are the full paths of the folders that hold segcast, and segcast_faulty and
# write_wad.
set -eu
PATH=$1:$2:$PATH
unset SEGCAST_BACKEND
tests=$(cd "$(dirname "$0")" && pwd)
export tests
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

fail() {
  printf 'FAILED: %s\n' "$*" >&2
  exit 1
}

lines() {
  printf '%s\n' "$@"
}

# exits STATUS COMMAND...: runs it, with its two streams going to the files out and err.
exits() {
  wanted=$1
  shift
  status=0
  "$@" >out 2>err || status=$?
  [ "$status" -eq "$wanted" ] || fail "status $status, not $wanted, from: $* ($(cat err))"
}

# holds FILE LINE...: the file has exactly these lines.
holds() {
  file=$1
  shift
  lines "$@" | diff - "$file" >&2 || fail "unexpected lines in $file"
}

# says FILE TEXT
says() {
  grep -F -q -e "$2" "$1" || fail "no '$2' in: $(head -c 2000 "$1")"
}

# counts N FILE PATTERN: so many lines match.
counts() {
  found=$(grep -c -e "$3" "$2" || true)
  [ "$found" -eq "$1" ] || fail "$found lines of $2 match '$3', not $1"
}

# refuses STATUS TEXT COMMAND...: it fails with one message, and prints no result.
refuses() {
  code=$1
  text=$2
  shift 2
  exits "$code" "$@"
  says err "$text"
  counts 1 err '^segcast: '
  [ ! -s out ] || fail "a partial result from: $*"
}

# same_as FILE COMMAND...
same_as() {
  file=$1
  shift
  exits 0 "$@"
  cmp "$file" out || fail "another result from: $*"
}

# round: rounds the numbers in the file out to three decimals.
round() {
  awk -F, -v OFS=, '{
    for (i = 1; i <= NF; i++) if ($i ~ /^-?[0-9].*[.e]|^-0$/) {
      $i = sprintf("%.3f", $i); sub(/\.?0*$/, "", $i); sub(/^-0$/, "0", $i)
    }
    print }' out >out.rounded
  mv out.rounded out
}

# Three upright walls, out of order; the two nearer ones are one collidable.
lines ax,ay,bx,by,id,layers 6,-1,6,1,70,2 2,-1,2,1,80,1 4,-1,4,1,80,1 >walls.csv
lines x,y,dx,dy 0,0,8,0 0,5,8,0.5 >rays.csv
