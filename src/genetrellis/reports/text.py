"""Users' names as pages and figures can show them."""

import re

# XML forbids these, and no font draws them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_WORD = re.compile(r"[^\s_/-]*[\s_/-]*")


def visible(text: str) -> str:
    """Writes each control character as its escape, such as \\x01."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def wrapped(text: object, width: int = 40, lines: int = 2) -> str:
    """Breaks a name between its words. Words beyond the last line give way to an ellipsis."""
    rows = [""]
    for word in _WORD.findall(visible(str(text)).replace("\n", " ").replace("\t", " ")):
        if rows[-1] and word and len(rows[-1] + word.rstrip()) > width:
            rows.append("")
        rows[-1] += word
    kept = "\n".join(row.rstrip() for row in rows[:lines])
    return kept if len(rows) <= lines else f"{kept} …"


def shortened(text: object, most: int = 48) -> str:
    """One line, without the middle words of a long name: names that begin alike often differ at their end."""
    whole = wrapped(text, len(visible(str(text))))
    words = [word for word in _WORD.findall(whole) if word]
    if len(whole) <= most or len(words) < 3:
        return whole
    start = words[:-2]
    while len(start) > 1 and len("".join([*start, words[-1]])) >= most:
        start.pop()
    return f"{''.join(start)}…{words[-1]}"


class Bookkeeping(str):
    """A note that only accounts for the inputs, such as the absent seeds. A report puts it below the findings."""


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
