import shutil
from types import SimpleNamespace

import psutil
import pytest

from genetrellis.errors import InputError
from genetrellis.workflows.store.workspace import Workspace


@pytest.fixture
def outside(tmp_path, monkeypatch):
    monkeypatch.setenv("GENETRELLIS_STORE", str(tmp_path / "local disk"))
    workspace = Workspace(tmp_path / "study")
    workspace.make_room_for_server()
    return workspace


def test_the_place_is_chosen_once_and_follows_a_moved_project(outside, tmp_path, monkeypatch):
    home = outside.server.home
    assert home.parent == tmp_path / "local disk"
    monkeypatch.setenv("GENETRELLIS_STORE", str(tmp_path / "other"))
    moved = Workspace(outside.folder.rename(tmp_path / "moved"))
    moved.make_room_for_server()
    assert moved.server.home == home and not (tmp_path / "other").exists()


def test_a_store_inside_the_project_stays_there(tmp_path, monkeypatch):
    (home := tmp_path / ".genetrellis" / "neo4j").mkdir(parents=True)
    monkeypatch.setenv("GENETRELLIS_STORE", str(tmp_path / "other"))
    Workspace(tmp_path).make_room_for_server()
    assert Workspace(tmp_path).server.home == home


def test_a_copy_does_not_write_into_the_originals_store(outside, tmp_path):
    copy = Workspace(shutil.copytree(outside.folder, tmp_path / "copy"))
    with pytest.raises(InputError, match="is a copy of"):
        copy.server.start()


def test_a_missing_store_is_not_replaced_by_an_empty_one(outside):
    shutil.rmtree(home := outside.server.home)
    with pytest.raises(InputError, match="it is not there"):
        outside.server.start()
    assert not home.exists()


@pytest.mark.parametrize(("kind", "warned"), [("nfs4", True), ("ext4", False)])
def test_a_network_disk_is_named(tmp_path, monkeypatch, caplog, kind, warned):
    disks = [SimpleNamespace(mountpoint=at, fstype=of, opts="rw") for at, of in (("/", "nfs"), (str(tmp_path), kind))]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: disks)
    Workspace(tmp_path).make_room_for_server()
    assert ("network disk" in caplog.text) == warned
