"""The released versions, and their code from the repository's history."""

import sys
import unittest
from dataclasses import dataclass

from devkit import addon, process
from devkit.inside.run_unittest import NotApplicable

from .harness import HOST, REPOSITORY


@dataclass(frozen=True)
class Release:
    version: str
    commit: str
    #: The folder in `addons/` that was written from this release's manual. It stays as it is written.
    #: Each has a tool `count` with the label that the browser test looks for.
    sample_addon: str
    #: What the manual offered to other addons.
    modules: tuple[str, ...]
    #: The modules that it gave as examples, which offers all that they import too.
    examples: tuple[str, ...] = ()
    #: Where it could be installed. On any other Odoo there is no database of it to upgrade.
    series: tuple[int, ...] = (17, 18, 19)

    def export(self, folder):
        """Write the source, as it was released, into `folder`, and give its root."""
        git, archive, root = ["git", "-C", REPOSITORY], folder / "release.tar", folder / "release"
        status, output = process.capture([*git, "archive", "-o", archive, self.commit], env=process.clean_environment())
        if status:
            raise AssertionError(
                f"Version {self.version} is commit {self.commit}, which git cannot read in {REPOSITORY}. This test "
                f"needs a clone with its history: in a shallow one, run `git fetch --unshallow`.\n{output}"
            )
        root.mkdir()
        process.run(["tar", "-xf", archive, "-C", root])
        return root

    def stage(self, folder):
        """Give a folder for Odoo's addons path that holds this release."""
        root, addons = self.export(folder), folder / "released-addons"
        if HOST.series == 17:
            addon.stage(addons, 17, root)
        else:
            # Its own script, since today's rules are for today's source.
            script = root / f"scripts/build{HOST.series}"
            process.run([sys.executable, script, addons], env=process.clean_environment())
        return addons


#: Oldest first. Each row is tested by `test_upgrade.py` and by `test_released_addon.py`.
RELEASES = (
    Release(
        version="17.0.1.0.0",
        commit="0cf98511116a746e65bd910061ef21a115d3f8ae",
        sample_addon="acme_1_0",
        modules=(
            "gate.card",
            "gate.errand",
            "gate.protected",
            "gate.tool",
            "gate.verdict",
            "gate.writes.change",
            "gate.writes.values",
            "llm.adapter",
            "outside.search",
            "tests.common",
            "tests.run_kit",
        ),
        examples=("tools.chatter", "tools.shell"),
        series=(17, 19),
    ),
)


def numbers(version):
    """A version without its series, in a form that can be ordered."""
    return tuple(map(int, version.split(".")[2:]))


def for_each_release(case, releases=RELEASES):
    """A module's `load_tests`. `case` itself tests the first of all releases, and a subclass each later one."""

    def load_tests(loader, _tests, _pattern):
        if not releases:
            return NotApplicable(f"no release has a build for Odoo {HOST.series}.")
        cases = [
            case
            if each is case.release
            else type(f"{case.__name__}_{each.version.replace('.', '_')}", (case,), {"release": each})
            for each in releases
        ]
        return unittest.TestSuite(map(loader.loadTestsFromTestCase, cases))

    return load_tests
