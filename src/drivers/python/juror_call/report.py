"""The report, which src/engine/call/report.rs describes."""

from __future__ import annotations

import os

REPORT_FILE = ".juror-report"


class Report:
    """The file in which juror reads how far the run got."""

    def __init__(self) -> None:
        self.descriptor = os.open(REPORT_FILE, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600)

    def add(self, word: str, text: str = "") -> None:
        line = word + " " + text.replace("\n", " ") + "\n"
        rest = memoryview(line.encode("utf-8", "backslashreplace"))
        while rest:
            rest = rest[os.write(self.descriptor, rest) :]
