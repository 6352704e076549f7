"""The pins, the bounds and the Makefile."""

import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LINES = (ROOT / "constraints.txt").read_text().splitlines()
PINS = dict(line.split("==") for line in LINES if not line.startswith("#"))


def test_the_pins_are_the_lowest_versions_allowed():
    for requirement in map(Requirement, PROJECT["dependencies"]):
        lowest = [bound.version for bound in requirement.specifier if bound.operator == ">="]
        assert lowest == [PINS[canonicalize_name(requirement.name)]], requirement
        assert PINS[canonicalize_name(requirement.name)] in requirement.specifier


def test_the_pins_install_on_the_oldest_python_allowed():
    oldest = PROJECT["requires-python"].removeprefix(">=") + ".0"
    pinned = [it for it in distributions() if PINS.get(canonicalize_name(it.name)) == it.version]
    needs = {it.name: SpecifierSet(it.metadata.get("Requires-Python", "")) for it in pinned}
    assert needs
    assert [name for name, versions in needs.items() if oldest not in versions] == []


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize(
    ("stamp", "is_remade"), [("{here}", False), ("/elsewhere", True), (None, True)]
)
def test_a_moved_or_failed_environment_is_made_afresh(tmp_path, stamp, is_remade):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy2(ROOT / name, tmp_path)
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    (tmp_path / ".venv" / "bin" / "python").symlink_to(sys.executable)
    if stamp:
        (tmp_path / ".venv" / ".installed").write_text(stamp.format(here=tmp_path.resolve()))
    plan = subprocess.check_output(["make", "--dry-run", "book"], cwd=tmp_path, text=True)
    assert ("venv --clear" in plan, "pip install" in plan) == (is_remade, is_remade)
