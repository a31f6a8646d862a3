"""Chooses the ports and writes neo4j.conf."""

import os
import socket
from contextlib import ExitStack
from pathlib import Path

from genetrellis.server.record import HOST, Ports
from genetrellis.server.web import GUIDE, secret_folder

CUT_LOG_SETTING = "internal.dbms.tx_log.fail_on_corrupted_log_files"
# Neo4j's own policy lets Browser fetch fonts and scripts, and report to Sentry, whatever the telemetry settings are.
_NO_OUTSIDE_HOSTS = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    f"connect-src 'self' http://{HOST}:* ws://{HOST}:* ws://localhost:*; "
    "base-uri 'none'; object-src 'none'; frame-ancestors 'none'"
)


def free_ports(preferred: Ports | None) -> Ports:
    """The preferred ports where they are free, so that an open Browser tab survives a restart."""
    with ExitStack() as held:
        return Ports(*(_hold_port(port, held) for port in preferred or (0, 0)))


def _hold_port(preferred: int, held: ExitStack) -> int:
    probe = held.enter_context(socket.socket())
    if os.name == "posix":
        # As Neo4j does: the last server's closing connections do not count as use.
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        probe.bind((HOST, preferred))
    except OSError:
        probe.bind((HOST, 0))
    probe.listen()
    return probe.getsockname()[1]


def write_settings(home: Path, ports: Ports, page_cache_mib: int, *, cut_log: bool = False) -> None:
    settings = {
        "server.default_listen_address": HOST,
        "server.default_advertised_address": HOST,
        "server.bolt.enabled": "true",
        "server.bolt.listen_address": f"{HOST}:{ports.bolt}",
        "server.bolt.advertised_address": f"{HOST}:{ports.bolt}",
        "server.http.enabled": "true",
        "server.http.listen_address": f"{HOST}:{ports.http}",
        "server.http.advertised_address": f"{HOST}:{ports.http}",
        "server.memory.pagecache.size": f"{page_cache_mib}m",
        # Without it, LOAD CSV reads any of the user's files.
        "server.directories.import": "import",
        "dbms.security.auth_enabled": "true",
        "dbms.usage_report.enabled": "false",
        "client.allow_telemetry": "false",
        "browser.remote_content_hostname_whitelist": f"localhost,{HOST}",
        "dbms.security.http_static_content_security_policy_header": _NO_OUTSIDE_HOSTS,
        # Browser learns this only after the login. Its own start command would run before it trusts our host.
        "browser.post_connect_cmd": f"guide http://{HOST}:{ports.http}/browser/{secret_folder(home).name}/{GUIDE}",
        "db.tx_log.preallocate": "false",
        # Logs go only at a checkpoint. By the default's clock, they grew by a gigabyte within minutes.
        "db.checkpoint": "volume",
        "db.checkpoint.interval.volume": "256m",
        "db.tx_log.rotation.size": "64m",
        "db.tx_log.rotation.retention_policy": "keep_none",
        **({CUT_LOG_SETTING: "false"} if cut_log else {}),
        # A stop would otherwise take ten seconds.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    for folder in ("conf", "import", "logs"):
        (home / folder).mkdir(exist_ok=True)
    lines = ["# Written anew at every start.", *(f"{key}={value}" for key, value in settings.items())]
    (home / "conf" / "neo4j.conf").write_text("\n".join(lines) + "\n")
