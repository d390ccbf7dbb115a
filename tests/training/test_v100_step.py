import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.version import Version

ROOT = Path(__file__).parents[2]


def test_the_v100s_torch_replaces_the_default_build_and_is_then_kept():
    installed = Requirement(re.search(r"cu126 (torch==\S+)", (ROOT / "Makefile").read_text("utf-8"))[1])
    build = Version(str(installed.specifier).removeprefix("=="))
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    (needed,) = [one for one in map(Requirement, extras["tools"]) if one.name == "torch"]
    assert build.public not in installed.specifier
    assert build in needed.specifier
