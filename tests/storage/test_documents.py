import codecs
import json
import os
import re
import sys
from pathlib import Path
from unittest.mock import Mock, patch

import pytest

from affray.storage import disk, documents, paths
from affray.storage.disk import FileError
from affray.storage.documents import BadFile
from tests.storage.mishaps import full_disk

TEXT = '{\n"kind": "note",\n"format": 1,\n"name": "Żółw"\n}\n'
BAD = {
    "empty": (b" \n", "is empty"),
    "cut short": (TEXT.encode()[:20], "is cut short"),
    "zeroed": (bytes(64), "is not valid JSON"),
    "a picture": (b"\x89PNG\r\n\x1a\n", "is not UTF-8 or UTF-16 text"),
    "a stray comma": (b'{"kind": "note",\n}', "line 2"),
    "a comment": (b"// mine\n" + TEXT.encode(), "a comment or a Markdown fence at line 1"),
    "no number": (b'{"kind": "note", "format": NaN}', "NaN is not a number"),
    "a list": (b"[]", "must hold one JSON object"),
    "foreign": (b'{"name": "left-pad"}', "is not an Affray note file (kind: "),
    "another kind": (b'{"kind": "party", "format": 1}', "got 'party'"),
    "too new": (b'{"kind": "note", "format": 99}', "newer Affray (format: 99"),
    "a flag for a version": (b'{"kind": "note", "format": true}', "format: must be a whole number"),
    "a field twice": (b'{"kind": "note", "format": 1, "name": 1, "name": 2}', "name: is given twice"),
    "half a character": (b'{"kind": "note", "format": 1, "name": "\\ud800"}', "is not valid JSON"),
    "too deep": (b'{"a":' + b"[" * 100_000, "limit of 200 levels"),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "note.json"


def read(path):
    return documents.read(path, "note", dict)


def test_a_document_names_its_kind_and_version_in_readable_text(path):
    documents.write(path, "note", {"name": "Żółw"})
    assert path.read_text("utf-8") == '{\n  "kind": "note",\n  "format": 2,\n  "name": "Żółw"\n}\n'
    assert read(path) == {"name": "Żółw"}


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("utf-8-sig"),
        codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.replace("\n", "\r\n").encode(),
    ],
    ids=["BOM", "UTF-16", "UTF-16 big-endian", "UTF-16 unmarked", "CRLF"],
)
def test_a_file_opens_as_an_editor_left_it(path, content):
    path.write_bytes(content)
    assert read(path) == {"name": "Żółw"}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_named_with_its_cause_and_never_overwritten(path, content, cause):
    documents.write(path, "note", {"name": "good"})
    documents.write(path, "note", {"name": "later"})
    path.write_bytes(content)
    with pytest.raises(BadFile, match=rf"note\.json: .*{re.escape(cause)}") as refusal:
        read(path)
    with pytest.raises(BadFile, match="not overwritten"):
        documents.write(path, "note", {})
    assert path.read_bytes() == content
    assert read(refusal.value.last_good) == {"name": "good"}


def test_a_damaged_copy_is_not_offered(path):
    path.write_bytes(b"{")
    disk.backup_of(path).write_bytes(b"{")
    with pytest.raises(BadFile) as refusal:
        read(path)
    assert refusal.value.last_good is None


def test_a_name_reserved_by_an_empty_file_can_be_saved_to(path):
    path.touch()
    documents.write(path, "note", {"name": "new"})
    assert read(path) == {"name": "new"}


def test_the_size_limit_is_20_mb_exactly(path):
    path.write_bytes(TEXT.encode().ljust(20 * 1024 * 1024))
    assert read(path) == {"name": "Żółw"}
    with path.open("ab") as file:
        file.write(b" ")
    with pytest.raises(BadFile, match="limit of 20 MB"):
        read(path)


def test_nothing_is_written_that_is_too_large_to_read_back(path):
    with pytest.raises(FileError, match="limit of 20 MB"):
        documents.write(path, "note", {"name": "x" * disk.MAX_BYTES})
    assert not path.exists()


def test_nesting_is_allowed_up_to_its_limit(path):
    path.write_text('{"kind": "note", "format": 1, "a": ' + "[" * 200 + "]" * 200 + "}")
    assert list(read(path)) == ["a"]
    path.write_text('{"kind": "note", "format": 1, "a": ' + "[" * 201 + "]" * 201 + "}")
    with pytest.raises(BadFile, match="200 levels"):
        read(path)


def test_migrations_run_in_order_from_the_version_of_the_file(path, monkeypatch):
    def adding(word):
        return lambda kind, fields: {"name": f"{fields['name']} {word} {kind}"}

    monkeypatch.setattr(documents, "MIGRATIONS", [adding("second"), adding("third")])
    for version, name in {1: "a second note third note", 2: "a third note", 3: "a"}.items():
        path.write_text(json.dumps({"kind": "note", "format": version, "name": "a"}))
        assert read(path) == {"name": name}


def test_a_full_disk_spoils_neither_the_file_nor_its_copy(path):
    for name in ("first", "second"):
        documents.write(path, "note", {"name": name})
    with full_disk(), pytest.raises(FileError, match="no space left"):
        documents.write(path, "note", {"name": "third"})
    kept = {file.name: read(file)["name"] for file in path.parent.iterdir()}
    assert kept == {"note.json": "second", "note.json.bak": "first"}


def test_the_previous_copy_is_kept_on_a_drive_without_hard_links(path):
    with patch("pathlib.Path.hardlink_to", side_effect=PermissionError):
        for name in ("first", "second"):
            documents.write(path, "note", {"name": name})
    assert read(disk.backup_of(path)) == {"name": "first"}


def test_a_save_or_a_move_waits_out_a_scanner_that_holds_the_file_for_a_moment(path):
    refusals, replace = [PermissionError, PermissionError], Path.replace

    def held(source, target):
        if refusals:
            raise refusals.pop()
        return replace(source, target)

    with patch.object(Path, "replace", held):
        documents.write(path, "note", {"name": "first"})
        refusals.append(PermissionError)
        disk.move(path, path.with_stem("moved"))
    assert read(path.with_stem("moved")) == {"name": "first"}


def test_on_a_mac_the_drive_is_told_to_empty_its_cache(path, monkeypatch):
    fcntl = Mock(F_FULLFSYNC=51)
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(sys, "platform", "darwin")
    fcntl.fcntl.side_effect = OSError("this network drive does not")
    documents.write(path, "note", {"name": "first"})
    assert fcntl.fcntl.call_args.args[1] == 51
    assert read(path) == {"name": "first"}


def test_a_save_needs_no_directory_to_be_opened_as_windows_cannot(path):
    with patch("os.open", side_effect=PermissionError):
        documents.write(path, "note", {"name": "first"})
    assert read(path) == {"name": "first"}


@pytest.mark.skipif(os.name == "nt", reason="making a link takes a privilege")
def test_saving_through_a_link_changes_the_file_behind_it(path, tmp_path):
    documents.write(path, "note", {"name": "first"})
    (tmp_path / "link.json").symlink_to(path)
    documents.write(tmp_path / "link.json", "note", {"name": "second"})
    assert read(path) == {"name": "second"}


def test_a_folder_is_neither_read_nor_replaced(tmp_path):
    with pytest.raises(BadFile, match="cannot be read"):
        read(tmp_path)
    with pytest.raises(FileError, match="not a plain file"):
        documents.write(tmp_path, "note", {})


def test_only_old_leftovers_of_a_save_are_swept(tmp_path):
    for name in (".affray-old.tmp", ".affray-now.tmp", "mine.tmp"):
        (tmp_path / name).touch()
    for name in (".affray-old.tmp", "mine.tmp"):
        os.utime(tmp_path / name, (1e9, 1e9))
    disk.sweep(tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".affray-now.tmp", "mine.tmp"]


def test_logs_follow_a_chosen_data_directory(data_dir, monkeypatch):
    assert (paths.data_dir(), paths.log_dir()) == (data_dir, data_dir / "logs")
    monkeypatch.delenv("AFFRAY_DATA_DIR")
    assert paths.data_dir().name == "affray"
    assert "affray" in paths.log_dir().parts
