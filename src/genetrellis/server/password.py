"""Gives a server its random password. Each step can be interrupted and run again."""

import secrets
import shutil
from pathlib import Path

from genetrellis.server.java import Neo4jPrograms
from genetrellis.whole_files import write_private


def ensure_password(password_file: Path, programs: Neo4jPrograms) -> str:
    data = programs.home / "data"
    initial_password = data / "dbms" / "auth.ini"
    if not (password_file.exists() and password_file.stat().st_size):
        # Neo4j takes an initial password only when it creates its system database, which holds the
        # accounts and nothing of the graph.
        initial_password.unlink(missing_ok=True)
        for folder in (data / "databases" / "system", data / "transactions" / "system"):
            if folder.exists():
                shutil.rmtree(folder)
        write_private(password_file, secrets.token_hex(16))
    password_file.chmod(0o600)
    if not initial_password.exists():
        # The tool reads an argument from @FILE, where other users cannot see it.
        programs.run_admin("dbms", "set-initial-password", f"@{password_file.name}")
    return password_file.read_text(encoding="utf-8").strip()
