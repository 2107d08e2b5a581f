"""Incoming text, once a platform's own markup is resolved."""

import re

# People named in front of a question, or copied in after it, are no part of it. Any other name stays,
# so that "sales of @Ann" is never answered as "sales".
_ADDRESSEES = re.compile(r"^(?:@[^\s@]+ )+|(?:\bcc|\bfyi|抄送)[:：]?(?: ?@[^\s@]+)+$", re.IGNORECASE)


def tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.strip().splitlines())
    return _ADDRESSEES.sub("", "\n".join(lines)).lstrip(" \n,:，：").rstrip()
