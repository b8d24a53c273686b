"""pyproject.toml's list of dependencies, held to what the source imports."""

import ast
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
EXTRAS = PROJECT["project"]["optional-dependencies"]
DECLARED = {
    canonicalize_name(each.name): each.specifier
    for listed in (PROJECT["project"]["dependencies"], EXTRAS["env"])
    for each in map(Requirement, listed)
}


def imported_packages():
    for folder in PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        for path in (ROOT / folder).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.Import):
                    yield from (each.name.partition(".")[0] for each in node.names)
                elif isinstance(node, ast.ImportFrom) and not node.level:
                    yield node.module.partition(".")[0]


def test_every_imported_package_is_declared():
    providers = packages_distributions()
    foreign = {name for name in imported_packages() if not name.startswith("lamapost_")}
    foreign -= sys.stdlib_module_names
    undeclared = [
        name
        for name in foreign
        if not DECLARED.keys() & set(map(canonicalize_name, providers.get(name, ())))
    ]
    assert "flask" in foreign and undeclared == []


def test_every_dependency_has_both_bounds():
    signs = {name: {bound.operator for bound in bounds} for name, bounds in DECLARED.items()}
    assert signs.pop("tzdata") == {">="}
    assert [name for name, found in signs.items() if not {">=", "<"} <= found] == []


def test_every_dependency_is_pinned_within_its_bounds():
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pairs = (line.partition(";")[0].split("==") for line in lines if not line.startswith("#"))
    pins = {canonicalize_name(name): version for name, version in pairs}
    assert [name for name, bounds in DECLARED.items() if pins[name] not in bounds] == []
