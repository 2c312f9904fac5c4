import re

FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]")
