"""Turn the bytes of a text file into UTF-8."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_MOST_MESS = 0.6  # the library expects prose, and its default refuses tables full of units


def in_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Pass UTF-8 on as it is. The first chunk that is something else, however late, settles the encoding of the rest.

    Raises UnicodeError for bytes that are no text.
    """
    rest = b""
    with suppress(UnicodeDecodeError):
        for chunk in chunks:
            rest += chunk
            whole = len(rest) if rest.isascii() else codecs.utf_8_decode(rest)[1]  # a chunk may end in a character
            yield rest[:whole]
            rest = rest[whole:]
    if rest:
        from charset_normalizer import from_bytes

        best = from_bytes(rest, cp_isolation=_ENCODINGS, threshold=_MOST_MESS).best()
        # UTF-8 with a stray byte would pass for Windows-1252, with every accent garbled.
        if best is None or (best.encoding == "cp1252" and not rest.decode(errors="ignore").isascii()):
            raise UnicodeError
        yield from map(str.encode, codecs.iterdecode(chain([rest], chunks), best.encoding))
