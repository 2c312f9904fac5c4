#!/bin/sh
cd "$(dirname "$0")" || exit 1
suitable='import sys; sys.exit("%d.%d" % sys.version_info[:2] not in sys.argv[1:])'
for version in @PYTHONS@; do
  for python in "python$version" python3; do
    if "$python" -c "$suitable" "$version" 2>/dev/null; then
      exec "$python" -I launch.py @ACTION@ "$@"
    fi
  done
done
echo "需要以下任一版本的 Python：@PYTHONS@。请看 README.txt。"
echo "This needs one of these versions of Python: @PYTHONS@. See README.txt."
exit 1
