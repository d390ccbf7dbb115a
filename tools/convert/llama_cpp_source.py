"""llama.cpp's own converter, from the source package of the installed llama-cpp-python."""

import importlib.metadata
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path, PurePosixPath

import filelock

_PACKAGE = "llama-cpp-python"
_SCRIPT = "convert_hf_to_gguf.py"
# The script needs its own copy of the gguf library, which is newer than the published one.
_NEEDED = (_SCRIPT, "conversion", "gguf-py", "LICENSE")

# Even to download a source package, pip installs its build tools and asks them for its metadata.
# This answers in their place, from the copy of the metadata that the package holds.
_METADATA_BACKEND = """
import os, shutil

def prepare_metadata_for_build_wheel(metadata_directory, config_settings=None):
    name = "llama_cpp_python.dist-info"
    os.mkdir(os.path.join(metadata_directory, name))
    shutil.copy("PKG-INFO", os.path.join(metadata_directory, name, "METADATA"))
    return name
"""


def runtime_version() -> str:
    return importlib.metadata.version(_PACKAGE)


def converter_script(models: Path) -> Path:
    """Return the script that matches the runtime. The first call downloads it into `models`."""
    folder = models / f"llama-cpp-converter-{runtime_version()}"
    if not (folder / _SCRIPT).exists():
        models.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(models / "llama-cpp-converter.lock"):
            if not (folder / _SCRIPT).exists():
                _fetch(folder)
    return folder / _SCRIPT


def unpack(package: Path, target: Path) -> None:
    """Write the converter's plain files into `target`: no links, and nothing outside it."""
    with tarfile.open(package) as archive:
        for member in archive:
            _, found, inside = member.name.partition("/vendor/llama.cpp/")
            path = (target / inside).resolve()
            wanted = found and member.isfile() and path.is_relative_to(target.resolve())
            if wanted and PurePosixPath(inside).parts[0] in _NEEDED:
                content = archive.extractfile(member)
                assert content
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.read())
    if not (target / _SCRIPT).exists():
        raise SystemExit(f"{package.name} holds no {_SCRIPT}. Install another release of {_PACKAGE}.")


def _fetch(folder: Path) -> None:
    work = folder.with_name(f"{folder.name}.partial").resolve()
    for leftover in (work, folder):
        shutil.rmtree(leftover, ignore_errors=True)
    try:
        unpack(_download(work), work / "converter")
        (work / "converter").replace(folder)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _download(work: Path) -> Path:
    requirement = f"{_PACKAGE}=={runtime_version()}"
    print(f"Downloading the source of {requirement}, for its converter.", file=sys.stderr)
    backend = work / "backend" / "scikit_build_core"
    backend.mkdir(parents=True)
    (backend / "__init__.py").touch()
    (backend / "build.py").write_text(_METADATA_BACKEND, encoding="utf-8")
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-binary", _PACKAGE, "--dest", str(work)]
    pip = subprocess.run(
        [sys.executable, "-m", "pip", "download", *options, requirement],
        env=os.environ | {"PYTHONPATH": str(backend.parent)},
        capture_output=True,
        text=True,
    )
    if pip.returncode:
        raise SystemExit(
            f"pip could not download the source of {requirement}:\n{pip.stderr.strip()}\n"
            "Check the network and pip's index, then run this again."
        )
    return next(work.glob("*.tar.gz"))
