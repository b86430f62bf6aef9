"""`build --out` harms no file that it did not write."""

import json
import shutil

import pytest

from py_agent_site.render.output import LEDGER, write_site
from py_agent_site.sources import BuildError


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_stale_files_go_and_other_files_stay(tmp_path):
    write_site({"index.html": b"1", "old/a/index.html": b"1", "kept/index.html": b"1"}, tmp_path)
    (tmp_path / "CNAME").write_bytes(b"mine")
    (tmp_path / "kept/notes").write_bytes(b"mine")
    write_site({"index.html": b"2"}, tmp_path)
    assert contents(tmp_path) == {"index.html": b"2", "CNAME": b"mine", "kept/notes": b"mine"}
    assert not (tmp_path / "old").exists()


@pytest.mark.parametrize("name", ["index.html", "lessons"])
def test_a_file_in_the_way_stops_the_build_before_any_change(tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    with pytest.raises(BuildError, match=f"(?s)did not write.*{name}"):
        write_site({"a.css": b"1", "index.html": b"1", "lessons/a/index.html": b"1"}, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert contents(tmp_path) == {name: b"mine"}


def test_a_built_file_that_was_edited_is_neither_overwritten_nor_removed(tmp_path):
    write_site({"404.html": b"1"}, tmp_path)
    (tmp_path / "404.html").write_bytes(b"mine")
    with pytest.raises(BuildError, match="edited since"):
        write_site({"404.html": b"2"}, tmp_path)
    write_site({}, tmp_path)
    assert contents(tmp_path) == {"404.html": b"mine"}


def test_an_identical_file_is_left_alone_and_stays_its_owners(tmp_path):
    (tmp_path / ".nojekyll").touch()
    write_site({".nojekyll": b""}, tmp_path)
    write_site({}, tmp_path)
    assert contents(tmp_path) == {".nojekyll": b""}


def test_the_next_build_finishes_an_interrupted_one(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    out, source = tmp_path / "out", tmp_path / "source"
    source.write_bytes(b"2")
    write_site({"a": b"1", "c": b"1"}, out)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "copyfile", interrupt)
        write_site({"a": b"2", "b": b"2", "c": source}, out)
    write_site({"a": b"3", "c": b"3"}, out)
    assert contents(out) == {"a": b"3", "c": b"3"}


def test_a_ledger_from_a_newer_builder_is_refused(tmp_path):
    ledger = json.dumps({"version": 2, "files": {}})
    (tmp_path / LEDGER).write_text(ledger)
    with pytest.raises(BuildError, match="newer builder"):
        write_site({"a": b"1"}, tmp_path)
    assert (tmp_path / LEDGER).read_text() == ledger


def test_a_ledger_cannot_claim_files_outside_its_folder(tmp_path):
    out = tmp_path / "out"
    write_site({"a": b"1"}, out)
    (tmp_path / "a").write_bytes(b"1")
    (out / LEDGER).write_text((out / LEDGER).read_text().replace('"a"', '"../a"'))
    write_site({}, out)
    assert (tmp_path / "a").exists()
