"""Rewrite the lock of Neo4j's jars. Needs Maven, which decides the version of each dependency.

Usage: python scripts/lock_neo4j.py [VERSION LOCK [GROUP:ARTIFACT:VERSION ...]]

The arguments are for tests/neo4j-2026-lock.tsv, the later release that the tests also run against, and for
benchmarks/gds-lock.tsv, whose further libraries `benchmarks/gds.py` names.
"""

import hashlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

BROWSER = "5.24.0"
SHIPPED = Path(__file__).parents[1] / "src" / "genetrellis" / "server" / "neo4j-lock.tsv"
NEO4J, LOCK = (sys.argv[1], Path(sys.argv[2])) if sys.argv[1:] else ("5.26.30", SHIPPED)

LIBRARIES = [f"org.neo4j:neo4j:{NEO4J}", f"org.neo4j.client:neo4j-browser:{BROWSER}", *sys.argv[3:]]
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"

POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>genetrellis</groupId><artifactId>lock</artifactId><version>0</version>
  <dependencies>{"".join(DEPENDENCY.format(*library.split(":")) for library in LIBRARIES)}</dependencies>
</project>
"""


def resolve(folder: Path, repository: Path) -> list[Path]:
    """The jars that the server needs at run time, downloaded into an empty local repository."""
    (folder / "pom.xml").write_text(POM)
    command = [
        "mvn",
        "--batch-mode",
        "--quiet",
        "--strict-checksums",
        f"-Dmaven.repo.local={repository}",
        "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
        "-DincludeScope=runtime",
        "-Dmdep.outputFile=classpath.txt",
    ]
    subprocess.run(command, cwd=folder, check=True)
    return [Path(jar) for jar in (folder / "classpath.txt").read_text().split(os.pathsep)]


def lock_line(jar: Path, repository: Path) -> str:
    *group, artifact, version, _ = jar.relative_to(repository).parts
    classifier = jar.stem.removeprefix(f"{artifact}-{version}").removeprefix("-")
    coordinate = ":".join(filter(None, [".".join(group), artifact, version, classifier]))
    content = jar.read_bytes()
    return f"{coordinate}\t{len(content)}\t{hashlib.sha256(content).hexdigest()}\n"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        repository = Path(scratch) / "repository"
        lines = [lock_line(jar, repository) for jar in resolve(Path(scratch), repository)]
    LOCK.write_text("coordinate\tbytes\tsha256\n" + "".join(sorted(lines)), newline="\n")
    print(f"{LOCK}: {len(lines)} jars")


if __name__ == "__main__":
    main()
