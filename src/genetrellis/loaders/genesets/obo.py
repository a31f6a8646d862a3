"""Read the Gene Ontology's terms from an OBO file."""

import re
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import MEGABYTE, read_blocks

MAX_OBO_BYTES = 300 * MEGABYTE
NAMESPACES = ("biological_process", "cellular_component", "molecular_function")

_STANZA = re.compile(r"^[ \t]*\[(\w+)\][ \t]*(?:!.*)?$", re.MULTILINE)
_TAG = re.compile(
    r"^[ \t]*(id|name|namespace|alt_id|is_a|relationship|is_obsolete|replaced_by):[ \t]*(\S.*)", re.MULTILINE
)
# What may follow any value: modifiers in braces, then a comment.
_TRAILER = re.compile(r"(?<!\\)(?:\{[^{}]*=.*\}\s*)?(?:!.*)?$")
_RELEASE = re.compile(r"^data-version:[ \t]*(\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Ontology:
    terms: pd.DataFrame  # id, name, namespace; none is obsolete
    links: pd.DataFrame  # child, parent (rows of terms) and relation, IS_A or PART_OF
    successors: dict[str, str]  # an alternative or replaced id, to the term that stands for it today
    obsolete: frozenset[str]
    release: str


def read_obo(path: Path) -> Ontology:
    text = "".join(block.data.decode() for block in read_blocks(path, MAX_OBO_BYTES))
    terms = _read_terms(path, text)
    current = {term: tags for term, tags in terms.items() if not _is_obsolete(tags)}
    if not current:
        problem = "there is no [Term] stanza of a current GO term, so this is not GO's OBO file"
        raise FileError(path, problem, "Give go-basic.obo first, and the annotations second.")
    table = pd.DataFrame(
        [(term, _unescaped(tags["name"][0]), _words(tags, "namespace")[0]) for term, tags in current.items()],
        columns=["id", "name", "namespace"],
    )
    release = _RELEASE.search(text)
    return Ontology(
        table,
        _links(path, current, set(terms)),
        _successors(terms, set(current)),
        frozenset(terms.keys() - current.keys()),
        release[1] if release else "",
    )


def _read_terms(path: Path, text: str) -> dict[str, dict[str, list[str]]]:
    terms: dict[str, dict[str, list[str]]] = {}
    stanzas = list(_STANZA.finditer(text))
    for index, stanza in enumerate(stanzas):
        if stanza[1] != "Term":
            continue
        tags: dict[str, list[str]] = {}
        end = stanzas[index + 1].start() if index + 1 < len(stanzas) else len(text)
        for tag, value in _TAG.findall(text, stanza.end(), end):
            if value := (_TRAILER.sub("", value, count=1) if "!" in value or "{" in value else value).strip():
                tags.setdefault(tag, []).append(value)
        if "id" in tags and not _words(tags, "id")[0].startswith("GO:"):
            continue
        if problem := _fault(tags, terms):
            raise FileError(path, problem, "Download go-basic.obo again.", text.count("\n", 0, stanza.start()) + 1)
        terms[_words(tags, "id")[0]] = tags
    return terms


def _fault(tags: dict[str, list[str]], terms: dict[str, dict[str, list[str]]]) -> str | None:
    if missing := [tag for tag in ("id", "name", "namespace") if tag not in tags]:
        return None if _is_obsolete(tags) and "id" in tags else f"the term has no {missing[0]}"
    if _words(tags, "namespace")[0] not in NAMESPACES:
        return f"{tags['namespace'][0]!r} is not one of GO's three namespaces"
    return f"{tags['id'][0]} is defined twice" if _words(tags, "id")[0] in terms else None


def _links(path: Path, current: dict[str, dict[str, list[str]]], defined: set[str]) -> pd.DataFrame:
    row = {term: position for position, term in enumerate(current)}
    links = []
    for term, tags in current.items():
        relations = (value.split() for value in tags.get("relationship", ()))
        wholes = [words[1] for words in relations if words[0] == "part_of" and len(words) > 1]
        for relation, parents in (("IS_A", _words(tags, "is_a")), ("PART_OF", wholes)):
            for parent in dict.fromkeys(parents):
                if parent in row:
                    links.append((row[term], row[parent], relation))
                elif parent.startswith("GO:") and parent not in defined:
                    problem = f"{term} lies under {parent}, which the file lacks, so the file may be cut off"
                    raise FileError(path, problem, "Download it again.")
    return pd.DataFrame(links, columns=["child", "parent", "relation"]).astype({"child": int, "parent": int})


def _successors(terms: dict[str, dict[str, list[str]]], current: set[str]) -> dict[str, str]:
    steps = {other: term for term, tags in terms.items() for other in _words(tags, "alt_id")}
    steps |= {
        term: _words(tags, "replaced_by")[0] for term, tags in terms.items() if len(tags.get("replaced_by", ())) == 1
    }
    successors = {}
    for start in steps.keys() - current:
        term, seen = start, set()
        while term not in current and term in steps and term not in seen:
            seen.add(term)
            term = steps[term]
        if term in current:
            successors[start] = term
    return successors


def _is_obsolete(tags: dict[str, list[str]]) -> bool:
    return _words(tags, "is_obsolete") == ["true"]


def _words(tags: dict[str, list[str]], tag: str) -> list[str]:
    return [value.split()[0] for value in tags.get(tag, ())]


def _unescaped(name: str) -> str:
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "Wtn" else escape[1], name) if "\\" in name else name
