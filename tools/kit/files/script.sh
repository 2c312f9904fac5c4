#!/bin/sh
cd "$(dirname "$0")" || exit 1
known='import sys; sys.exit("%d.%d" % sys.version_info[:2] not in sys.argv[1:])'
for version in @PYTHONS@; do
  for python in "python$version" python3; do
    if "$python" -c "$known" "$version" 2>/dev/null; then
      exec "$python" -I launch.py @ACTION@ "$@"
    fi
  done
done
# A newer one will do if the wheels fit, which pip finds out.
newer='import sys; sys.exit(sys.version_info[:2] < tuple(map(int, sys.argv[1].split("."))))'
if python3 -c "$newer" "$version" 2>/dev/null; then
  exec python3 -I launch.py @ACTION@ "$@"
fi
echo "需要以下任一版本的 Python：@PYTHONS@。请看 README.txt。"
echo "This needs one of these versions of Python: @PYTHONS@. See README.txt."
exit 1
