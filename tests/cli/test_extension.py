import json
import stat
import zipfile
from pathlib import Path

import pytest

from whosays.server.extension_folder import shipped_extension

OWN_KEYS = {
    "chromium": ["side_panel", "sidePanel", "service_worker", "minimum_chrome_version"],
    "firefox": ["sidebar_action", "scripts", "gecko"],
}


@pytest.mark.parametrize("browser", OWN_KEYS)
def test_folder_and_zip_hold_one_browsers_keys_and_only_the_folder_is_paired(
    command, browser, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    token = command("token").stdout.strip()
    folder = Path(command("extension", "--browser", browser).stdout.strip())
    assert json.loads((folder / "pairing.json").read_text()) == {"port": 8437, "token": token}
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700

    with zipfile.ZipFile(command("extension", "--browser", browser, "--zip").stdout.strip()) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    unpacked = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert unpacked - set(files) == {"pairing.json"}
    assert not any(token.encode() in content for content in files.values())
    assert files["manifest.json"] == (folder / "manifest.json").read_bytes()
    for owner, keys in OWN_KEYS.items():
        assert all((f'"{key}"'.encode() in files["manifest.json"]) == (owner == browser) for key in keys)


def test_a_name_that_ends_in_zip_gets_a_zip(command, tmp_path):
    command("extension", "--out", tmp_path / "new" / "mine.zip")
    assert zipfile.is_zipfile(tmp_path / "new" / "mine.zip")


def test_it_writes_over_its_own_copy_and_nothing_else(command, tmp_path):
    assert [command("extension", "--out", tmp_path / "copy").returncode for _ in range(2)] == [0, 0]
    (tmp_path / "manifest.json").write_text("mine")
    for flags in ([tmp_path], [tmp_path / "manifest.json", "--zip"], [shipped_extension()]):
        assert command("extension", "--out", *flags).returncode == 2
    assert (tmp_path / "manifest.json").read_text() == "mine"
    assert not (shipped_extension() / "pairing.json").exists()
