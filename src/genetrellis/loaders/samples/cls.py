"""Read GSEA's CLS files, which give the samples' classes by position."""

import re
from pathlib import Path

from genetrellis.errors import FileError
from genetrellis.loaders.text.files import MEGABYTE, read_blocks
from genetrellis.loaders.text.tables import MISSING, is_number

_START = re.compile(rb'[\s,;"]*(#\s*numeric\b|\d+[ \t,;]+\d+[ \t,;]+1[\s,;"]*\n[\s"]*#)', re.IGNORECASE)


def is_cls(path: Path, start: bytes) -> bool:
    return _START.match(start) is not None or path.suffix.lower() == ".cls"


def read_cls(path: Path, size: int) -> dict[str, list[str]]:
    """Return the trait `group` for `size` samples. Further numeric profiles keep their own names."""
    text = b"".join(block.data for block in read_blocks(path, 50 * MEGABYTE)).decode()
    lines = [(number, cells) for number, line in enumerate(text.split("\n"), 1) if (cells := _cells(line))]
    if lines and "".join(lines[0][1]).lower() == "#numeric":
        return _profiles(path, lines[1:], size)
    if len(lines) < 3 or not re.fullmatch(r"[0-9]{1,9} [0-9]{1,9} 1", " ".join(lines[0][1])):
        remedy = "Write three lines: 'SAMPLES CLASSES 1', '# ' with the class names, and a label for each sample."
        raise FileError(path, "this is not a whole CLS file", remedy)
    (first, counts), (_, names), (line, _) = lines[:3]
    names = [name for name in [names[0].lstrip("#"), *names[1:]] if name]
    labels = [label for _, cells in lines[2:] for label in cells]
    if [int(count) for count in counts[:2]] != [len(labels), len(names)]:
        problem = (
            f"the line states {counts[0]} samples in {counts[1]} classes, but there are {len(labels)} labels and "
            f"{len(names)} class names"
        )
        raise FileError(path, problem, "Correct the counts or the labels; a name cannot hold a space.", first)
    _check_size(path, line, labels, size)
    classes = _classes(path, line, list(dict.fromkeys(labels)), names)
    return {"group": [classes[label] for label in labels]}


def _cells(line: str) -> list[str]:
    cells = re.findall(r'[^\s;"]+', line.strip(", \t"))
    return cells[0].split(",") if len(cells) == 1 else cells


def _classes(path: Path, line: int, labels: list[str], names: list[str]) -> dict[str, str]:
    by_name = {name.casefold(): name for name in names}
    if all(label.casefold() in by_name for label in labels):
        return {label: label if label in names else by_name[label.casefold()] for label in labels}
    counted = sorted(labels) == sorted(map(str, range(len(names))))
    remedy = "Write each sample's class name as its label."
    if len(labels) != len(names) or any(label.casefold() in by_name and not counted for label in labels):
        raise FileError(path, f"the labels ({', '.join(labels[:6])}) do not fit the class names", remedy, line)
    # GSEA gives the first name to the label that comes first, and GenePattern to the lowest number.
    if all(map(str.isdecimal, labels)) and labels != sorted(labels, key=lambda label: (len(label), label)):
        problem = f"the labels appear as {', '.join(labels[:6])}, so programs differ on which class each stands for"
        raise FileError(path, problem, remedy, line)
    return dict(zip(labels, names, strict=True))


def _profiles(path: Path, lines: list[tuple[int, list[str]]], size: int) -> dict[str, list[str]]:
    profiles: list[tuple[int, str, list[str]]] = []
    for line, cells in lines:
        if cells[0].startswith("#"):
            profiles.append((line, " ".join(cells).lstrip("# "), []))
        elif profiles and all(is_number(cell) or cell in MISSING for cell in cells):
            profiles[-1][2].extend(cells)
        else:
            raise FileError(path, "this is not a profile of numbers", "Write '#NAME', then a line of numbers.", line)
    for line, _, values in profiles or [(1, "", [])]:
        _check_size(path, line, values, size)
    return {name: values for _, name, values in profiles[1:]} | {"group": profiles[0][2]}


def _check_size(path: Path, line: int, labels: list[str], size: int) -> None:
    if len(labels) != size:
        problem = f"the file describes {len(labels)} samples, but the data has {size}"
        remedy = (
            "A CLS file is matched to the samples by position, so give the one made for this data, or a sheet with "
            "the samples' names."
        )
        raise FileError(path, problem, remedy, line)
