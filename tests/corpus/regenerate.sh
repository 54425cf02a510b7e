#!/bin/sh
# Writes NAME.out, CPython's standard output, beside each NAME.py given, or beside
# every program of the corpus. Needs CPython 3.11 with numpy 2; set PYTHON to choose it.
set -eu
python=${PYTHON:-python3}
[ $# -gt 0 ] || set -- "$(dirname "$0")"/*/*.py
status=0
for program; do
	folder=$(dirname "$program")
	name=$(basename "$program" .py)
	case $name in _*) continue ;; esac # a module that a program imports
	if (cd "$folder" && PYTHONHASHSEED=0 PYTHONUTF8=1 "$python" -B -W ignore "$name.py" </dev/null >"$name.tmp"); then
		mv "$folder/$name.tmp" "$folder/$name.out"
	else
		rm -f "$folder/$name.tmp"
		echo "$program failed under $python" >&2
		status=1
	fi
done
exit $status
