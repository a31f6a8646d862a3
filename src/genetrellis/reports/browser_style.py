"""How Neo4j Browser draws a project.

Browser styles by label. Of the rules that match a node, the last wins, property by property. A label that has
no rule with a colour and a caption gets an arbitrary one at the end, so every label needs a rule.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from genetrellis.reports.figures.colours import BLACK, BLUE, COLOURS, GREEN, GREY, PURPLE, ROLE_COLOURS, SLATE, YELLOW

Style = dict[str, dict[str, str]]
"""Properties by selector, the strongest rule last."""

_WHITE = "#FFFFFF"
_CANDIDATE = ("Candidate", ROLE_COLOURS["candidates"])
# Where runs disagree about a gene, the later method wins, and then the later run.
_HITS = {
    "de": ("Differentially expressed", PURPLE),
    "modules": None,
    "subnetwork": None,
    "associate": _CANDIDATE,
    "biomarkers": ("In a biomarker panel", GREEN),
    "prioritize": _CANDIDATE,
}
_GROUPS = {"modules": "Module", "subnetwork": "Subnetwork"}
_SOURCES = ("Network", "Collection", "Dataset", "Ontology", "Annotation", "Tracks", "Scores")
_CAPTIONS = {
    **dict.fromkeys(("GeneSet", "GOTerm", "GeneList", "Motif"), "{name}"),
    "Module": "{module} {name}",
    "Subnetwork": "{subnetwork} {name}",
    "Sample": "{sample}",
    "Enhancer": "{chrom} {start}",
    "Track": "{mark} {group}",
}


@dataclass(frozen=True)
class LabelledRun:
    name: str
    method: str
    labels: Mapping[str, str]
    """By gene list: `hits`, `seeds` or the number of a module or subnetwork."""


def _tint(colour: str) -> str:
    return "#" + "".join(f"{255 - (255 - channel) // 4:02X}" for channel in bytes.fromhex(colour[1:]))


def _gene(colour: str) -> dict[str, str]:
    return {"color": colour, "text-color-internal": BLACK, "caption": "{symbol}"}


def _node(colour: str, text: str, caption: str) -> dict[str, str]:
    rule = {"color": colour, "border-color": SLATE, "text-color-internal": text, "caption": caption}
    return rule | {"diameter": "140px", "font-size": "18px"}


_PLAIN_GENE = _gene(_tint(GREY)) | {
    "border-color": GREY,
    "border-width": "3px",
    # The gaps between nodes are fixed, so large nodes leave more of a fitted picture to the names.
    "diameter": "120px",
    "font-size": "21px",
}


def run_marks(run: LabelledRun, *, alone: bool = False) -> list[tuple[str, str, dict[str, str]]]:
    """Label, meaning and rule. Some methods' hits are too many to colour, unless a picture shows the run `alone`."""
    marks = []
    if "hits" in run.labels and (hits := _HITS.get(run.method, ("Hit", YELLOW) if alone else None)):
        marks.append((run.labels["hits"], hits[0], _gene(hits[1])))
    if "seeds" in run.labels:
        marks.append((run.labels["seeds"], "Seed", _gene(ROLE_COLOURS["seeds"])))
    for number in sorted(int(key) for key in run.labels if key.isdecimal() and run.method in _GROUPS):
        # No other rule touches the ring, so it still shows on a seed or a candidate.
        colour = COLOURS[(number - 1) % len(COLOURS)]
        ring = {"border-color": colour, "border-width": "10px"}
        marks.append((run.labels[str(number)], f"{_GROUPS[run.method]} {number}", _gene(_tint(colour)) | ring))
    return marks


def project_style(runs: Sequence[LabelledRun], edge_types: Sequence[str]) -> Style:
    """`runs` come oldest first. A label before `Gene` shows only in its own run's pictures."""
    strength = {method: place for place, method in enumerate(_HITS)}
    shown = sorted(runs, key=lambda run: strength.get(run.method, -1))
    marked = {label: rule for run in shown for label, _, rule in run_marks(run)}
    alone = {label: rule for run in runs for label, _, rule in run_marks(run, alone=True)}
    unmarked = [label for run in runs for label in run.labels.values() if label not in marked]
    nodes = {
        **{label: _node(_WHITE, BLACK, caption) for label, caption in _CAPTIONS.items()},
        **dict.fromkeys(_SOURCES, _node(BLUE, _WHITE, "{name}")),
        "Run": _node(SLATE, _WHITE, "{name}"),
        **{label: alone.get(label, _gene(_PLAIN_GENE["color"])) for label in unmarked},
        "Gene": _PLAIN_GENE,
        **marked,
    }
    # A caption cannot be empty, but it can name a property that no edge has.
    line = {"color": GREY, "shaft-width": "2px", "caption": "{none}"}
    edges = {
        **dict.fromkeys([*edge_types, "IN_MODULE", "IN_SUBNETWORK", "MEMBER_OF", "ANNOTATED_WITH"], line),
        "COUPLED_TO": line | {"color": _tint(GREY)},
        "BIOMARKER_PAIR": line | {"color": GREEN, "shaft-width": "7px"},
    }
    return {f"node.{label}": rule for label, rule in nodes.items()} | {
        f"relationship.{name}": rule for name, rule in edges.items()
    }


def legend(runs: Sequence[LabelledRun], *, alone: bool = False) -> dict[str, dict[str, str]]:
    """The rule for each meaning, with the first group standing for all, unless each has a colour of its own."""
    rules = {meaning: _PLAIN_GENE | rule for run in runs for _, meaning, rule in run_marks(run, alone=alone)}
    for group in _GROUPS.values():
        if (not alone or f"{group} {len(COLOURS) + 1}" in rules) and (first := rules.get(f"{group} 1")):
            rules = {meaning: rule for meaning, rule in rules.items() if not meaning.startswith(group)}
            rules[f"In a {group.lower()}, whose colour the ring has"] = first
    return rules | {"Any other gene": _PLAIN_GENE}


def as_grass(style: Style) -> str:
    """Browser's file format."""
    lines = []
    for selector, rule in style.items():
        values = (f"  {key}: {repr(value) if key == 'caption' else value};" for key, value in rule.items())
        lines += [f"{selector} {{", *values, "}"]
    return "\n".join(lines) + "\n"
