import hashlib
import random
import time
from email.utils import formatdate

import pytest

from genetrellis import __version__
from genetrellis.downloads import DownloadError, download

CONTENT = random.Random(0).randbytes(1 << 20)
SHA256 = hashlib.sha256(CONTENT).hexdigest()


@pytest.fixture
def url(site):
    site.files["/file"] = CONTENT
    return f"{site.url}/file"


@pytest.fixture
def target(tmp_path):
    return tmp_path / "new folder" / "file"


def interrupt_a_download(url, target, sha256):
    def press_control_c(done, size):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download(url, target, sha256=sha256, progress=press_control_c)
    assert not target.exists()


def test_downloads_once_and_reports_progress(site, url, target):
    seen = []
    download(url, target, progress=lambda *state: seen.append(state))
    assert download(url, target, sha256=SHA256).read_bytes() == CONTENT
    assert seen[-1] == (len(CONTENT), len(CONTENT))
    assert len(site.requests) == 1


@pytest.mark.parametrize("sha256", [SHA256, None])
def test_resumes_after_an_interruption(site, url, target, sha256):
    site.faults = ["cut"]
    interrupt_a_download(url, target, sha256)
    assert download(url, target, sha256=sha256).read_bytes() == CONTENT
    assert site.requests[-1] == ("/file", "bytes=65536-")


def test_a_file_that_changed_meanwhile_is_not_spliced(site, url, target):
    interrupt_a_download(url, target, None)
    site.files["/file"] = CONTENT[::-1]
    assert download(url, target).read_bytes() == CONTENT[::-1]


@pytest.mark.parametrize("faults", [["cut"] * 4, [503, 429], ["cut", 500]])
def test_outlasts_a_poor_connection(site, url, target, faults):
    site.faults = list(faults)
    assert download(url, target).read_bytes() == CONTENT


def test_names_itself_and_waits_as_long_as_the_server_asks(site, url, target):
    site.faults, site.retry_after = [429], "1"
    download(url, target)
    assert site.times[1] - site.times[0] >= 1
    assert {agent.split()[0] for agent in site.agents} == {f"genetrellis/{__version__}"}


def test_a_long_wait_is_left_to_the_user_and_a_garbled_one_is_ignored(site, url, target):
    site.faults, site.retry_after = [503], formatdate(time.time() + 3600, usegmt=True)
    with pytest.raises(DownloadError, match="wait for 60 minutes"):
        download(url, target)
    assert len(site.requests) == 1
    site.faults, site.retry_after = [503], "soon"
    assert download(url, target).read_bytes() == CONTENT


def test_starts_again_where_the_server_takes_no_ranges(site, url, target):
    site.takes_ranges, site.faults = False, ["cut"]
    assert download(url, target).read_bytes() == CONTENT


@pytest.mark.parametrize("name", ["file", "file.part"])
@pytest.mark.parametrize("left", [b"rubbish", CONTENT + b"more"], ids=["short", "long"])
def test_replaces_damaged_leftovers(url, target, name, left):
    target.parent.mkdir()
    target.with_name(name).write_bytes(left)
    assert download(url, target, sha256=SHA256).read_bytes() == CONTENT


def test_refuses_a_wrong_checksum(url, target):
    with pytest.raises(DownloadError, match="SHA-256"):
        download(url, target, sha256="0" * 64)
    assert not target.exists()


def test_a_missing_file_fails_at_once_without_showing_the_login(site, target):
    with pytest.raises(DownloadError, match="404") as raised:
        download(site.url.replace("//", "//me:secret@") + "/absent", target)
    assert "secret" not in str(raised.value)
    assert len(site.requests) == 1


def test_refuses_what_is_no_address(target):
    with pytest.raises(DownloadError, match="not a valid"):
        download("file.txt", target)
