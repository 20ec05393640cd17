#!/usr/bin/env python3
"""Checks that the product's files include only what folder-order puts before them."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

ROOT = Path(subprocess.check_output(["git", "rev-parse", "--show-toplevel"], text=True).strip())
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')


def read_ranks() -> dict[str, int]:
    lines = (ROOT / ".ci/folder-order").read_text("utf-8").splitlines()
    return {folder: rank for rank, line in enumerate(lines) if not line.startswith("#") for folder in line.split()}


def included_by(line: str) -> PurePosixPath | None:
    """The project's file that a line includes, however it is spelled."""
    if not (found := INCLUDE.match(line)):
        return None
    opening, name = found.groups()
    if (ROOT / "include" / name).is_file():
        return PurePosixPath("include", name)
    return PurePosixPath(name) if opening == '"' or (ROOT / name).is_file() else None


def faults_of(file: PurePosixPath, ranks: dict[str, int]) -> Iterator[str]:
    def rank_of(folder: PurePosixPath) -> int | None:
        return ranks.get(str(folder), ranks.get(f"{folder.parent}/*"))

    own = rank_of(file.parent)
    if own is None:
        yield f"{file}: its folder has no place in .ci/folder-order"
        return
    for number, line in enumerate((ROOT / file).read_text("utf-8").splitlines(), 1):
        if (included := included_by(line)) and included.parent != file.parent:
            other = rank_of(included.parent)
            if other is None or other >= own:
                yield f"{file}:{number}: includes {included}, whose folder does not come before its own"


def main() -> int:
    patterns = ["*.cpp", "*.h", "*.cl", ":!tests", ":!examples"]
    listed = subprocess.check_output(["git", "ls-files", *patterns], cwd=ROOT, text=True)
    ranks = read_ranks()
    faults = [fault for name in listed.splitlines() for fault in faults_of(PurePosixPath(name), ranks)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
