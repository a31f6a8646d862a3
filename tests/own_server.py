"""A Neo4j such as a user would run: of either release, with a heap of 1 GB and any settings."""

import subprocess
import time
from pathlib import Path

from genetrellis.server.install import LOCK, install
from genetrellis.server.java import Neo4jPrograms
from genetrellis.server.local import Endpoint
from genetrellis.server.password import ensure_password
from genetrellis.server.settings import free_ports, write_settings

RELEASES = {
    "5.26": (LOCK, "CommunityEntryPoint", {}),
    "2026": (
        Path(__file__).with_name("neo4j-2026-lock.tsv"),
        "Neo4jCommunity",
        {"db.query.default_language": "CYPHER_25"},
    ),
}
# Each test empties the graph, and Neo4j would plan all statements again every ten seconds.
_SELDOM_PLANNED = {"dbms.cypher.min_replan_interval": "5m"}


class OwnServer:
    def __init__(self, home, release="5.26", settings=None):
        lock, main_class, defaults = RELEASES[release]
        self.home, self.settings = home, _SELDOM_PLANNED | defaults | (settings or {})
        self.programs = Neo4jPrograms(home, install(lock), 1024, f"org.neo4j.server.{main_class}")
        self.ports = self.process = self.endpoint = None

    def start(self):
        if self.process is None:
            # A restart does not probe its ports: the probe would reset a waiting client in mid-handshake, and
            # Python's ssl then leaves that socket unclosed.
            self.ports, log = self.ports or free_ports(None), self.home / "logs" / "console.log"
            write_settings(self.home, self.ports, 512)
            with (self.home / "conf" / "neo4j.conf").open("a") as file:
                file.writelines(f"{key}={value}\n" for key, value in self.settings.items())
            password = ensure_password(self.home / "password", self.programs)
            self.process = self.programs.spawn_server(log)
            while "Started." not in log.read_text(encoding="utf-8"):
                assert self.process.returncode is None, log.read_text(encoding="utf-8")
                time.sleep(0.05)
            self.endpoint = Endpoint(f"bolt://127.0.0.1:{self.ports.bolt}", "", "neo4j", password, self.process.pid)
        return self.endpoint

    def stop(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None


def self_signed(folder):
    """The settings of a server that takes only TLS, with a certificate for localhost in `folder`."""
    request = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost -keyout private.key -out public.crt"
    )
    folder.mkdir()
    command = [*request.split(), "-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    policy = {"dbms.ssl.policy.bolt.enabled": "true", "dbms.ssl.policy.bolt.base_directory": folder}
    return {"server.bolt.tls_level": "REQUIRED", **policy}
