"""The manual's links lead somewhere."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[3]


def anchors(page: Path) -> set[str]:
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


class TestManual(unittest.TestCase):
    def test_each_link_has_its_file_and_heading(self) -> None:
        pages, linked = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")], set()
        for page in pages:
            for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = (page.parent / name).resolve() if name else page
                linked.add(target)
                self.assertTrue(target.is_file(), f"{page.name}: {name}")
                self.assertTrue(not anchor or anchor in anchors(target), f"{page.name}: {name}#{anchor}")
        self.assertLessEqual(set(pages[1:]), linked)
