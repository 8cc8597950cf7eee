#!/bin/sh
# The examples in the command's pages. An sh block must run. In a console block, each command
# prints what follows it, except that `cat FILE` makes the file.
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"

for page in command files; do
  mkdir $page
  awk '
    function finish() { if (open) print "END"; open = 0 }
    /^```/ { finish(); block = substr($0, 4); next }
    block == "sh" { print }
    block == "console" && /^\$ / {
      finish()
      open = 1
      if ($2 == "cat") print "cat >" $3 " <<\\END"
      else print "{ " substr($0, 3) " || true; } >got 2>&1; diff - got >&2 <<\\END"
      next
    }
    block == "console" { print }' "$tests/../../docs/$page.md" >$page/examples.sh
  says $page/examples.sh 'segcast '
  (cd $page && sh -eu examples.sh >/dev/null) || fail "an example in docs/$page.md"
done
