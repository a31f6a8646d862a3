"""Lists of names in messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def listing(names: Iterable[str], most: int = 12) -> str:
    every = list(names)
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def suggestion(name: str, choices: Iterable[str]) -> str:
    by_folded = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(name.casefold(), by_folded, n=3)
    return f" Did you mean {' or '.join(by_folded[match] for match in close)}?" if close else ""
