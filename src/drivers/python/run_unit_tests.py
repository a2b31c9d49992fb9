"""Lists a teacher's unit tests, or runs one of them: `list`, or `FRAMEWORK FILE NAME DISABLED_PARTS`.

The working folder holds the teacher's files and the student's. Standard input names the file for the report.
"""

from __future__ import annotations

import os
import sys

from juror_unit_tests import gradescope
from juror_unit_tests.project import Project
from juror_unit_tests.report import Outcome, ReportFile


def run_test(project: Project, framework: str, file: str, name: str, disabled_parts: str) -> Outcome:
    # Each framework is imported only when it is needed, since that takes most of a test's time.
    if framework == "pytest":
        from juror_unit_tests import with_pytest

        return with_pytest.run(project, file, name, int(disabled_parts))
    from juror_unit_tests import with_unittest

    return with_unittest.run(project, file, name)


def main() -> None:
    report = ReportFile()
    project = Project(os.path.join(os.path.dirname(__file__), "suite.json"))
    arguments = sys.argv[1:]
    del sys.argv[1:]
    gradescope.install(project.root)
    if arguments == ["list"]:
        from juror_unit_tests import listing

        report.write_and_exit(listing.as_json(project))
    outcome = run_test(project, *arguments)
    report.write_and_exit(outcome.text(), outcome.trace)


main()
