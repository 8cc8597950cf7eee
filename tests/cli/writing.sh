#!/bin/sh
# shellcheck source=tests/cli/lib.sh
. "$(dirname "$0")/lib.sh"
mkdir saved
only_the_old_file() {
  ls -A saved >names
  holds names result
  holds saved/result old
}

lines old >saved/result
refuses 1 'cannot open' segcast convert nowhere.csv --output saved/result
only_the_old_file

# A limit on the size of files stands in for a full disk.
refuses 1 'saved/result: cannot write' sh -c 'ulimit -f 8; segcast generate soup -o saved/result'
refuses 1 'saved/new: cannot write' sh -c 'ulimit -f 8; segcast generate soup -o saved/new'
only_the_old_file
refuses 1 'missing/result: cannot write' segcast convert walls.csv --output missing/result
if [ -c /dev/full ]; then
  refuses 1 'standard output: cannot write' sh -c 'segcast convert walls.csv >/dev/full'
  refuses 1 'standard output: cannot write' sh -c 'segcast --help >/dev/full'
fi

{ segcast generate soup 2>err || echo $? >code; } | head -n 1 >first
holds code 1
says err 'standard output: cannot write'

# Opening the pipe returns once the command is reading from it, with its output already open.
mkfifo pipe
segcast convert pipe --output saved/result &
exec 3>pipe
kill -TERM $!
if wait $!; then
  fail 'the command outlived its signal'
fi
exec 3>&-
only_the_old_file

# A link, a file's permissions and a pipe all stay what they are.
chmod 640 saved/result
ln -s saved/result link
exits 0 segcast convert walls.csv --output link
cmp walls.csv saved/result
[ -L link ] || fail 'the link was replaced'
[ -n "$(find saved/result -perm 640)" ] || fail 'the permissions changed'
cat pipe >piped &
exits 0 segcast convert walls.csv --output pipe
wait
cmp walls.csv piped

exits 0 segcast convert saved/result --output saved/result
cmp walls.csv saved/result
