"""What ships, and what `import briefc` offers."""

import re
import tomllib
from pathlib import Path

import pytest

import briefc

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_every_package_is_listed_for_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    folders = (path.parent.relative_to(ROOT) for path in (ROOT / "briefc").rglob("__init__.py"))
    packages = {".".join(folder.parts) for folder in folders} | {"briefc.rules", "briefc.templates"}
    assert set(settings["tool"]["setuptools"]["packages"]) == packages


@pytest.mark.parametrize("name", briefc.__all__)
def test_each_public_name_exists_and_is_documented(name):
    assert callable(getattr(briefc, name))
    assert re.search(rf"`{name}\b", (ROOT / "docs/python-api.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!\w+:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
