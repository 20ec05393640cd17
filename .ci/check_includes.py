#!/usr/bin/env python3
"""Checks that each source and header compiles on its own includes, which a unity build does not show.

Most of the time would go into parsing the same headers again. So files that include one header share a precompiled copy
of it, their prefix, and those among them that share another get a longer prefix on top of that. This hides nothing,
since no file gets a header that it does not include anyway.
Run it from the project's root. Headers that only OpenCL reads are left to lint-kernels.
"""

import argparse
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

COMPILER = ["clang++-22", "-w"]
JOBS = len(os.sched_getaffinity(0))
UNITY_MEMBER = re.compile(r'^#include "(.+)"', re.MULTILINE)
FLAG = re.compile(r"-(D|I|isystem|std=|fPIC)")
FIRST_INCLUDE = re.compile(r'^#(?:include "(.+)")?', re.MULTILINE)
HEAVY_LIBRARIES = {"qobject.h", "qwidget.h", "qdialog.h", "qtest.h", "qcustomplot.h", "json.hpp", "CLI.hpp"}
HEAVY_LIBRARIES |= {"algorithm", "cmath", "filesystem", "functional", "memory", "random", "vector"}
# Rough times in seconds. The project's headers are short, but slow for the templates that they instantiate.
LIBRARY_BYTE_COST = 3e-7
PROJECT_HEADER_COST = 0.03
START_COST = 0.2
# Precompiling a header takes about as long as parsing it this many times.
PRECOMPILE_COST = 1.5


@dataclass(frozen=True)
class File:
    path: Path
    flags: tuple[str, ...]
    moc_flags: tuple[str, ...] = ()  # kept apart, since they differ between programs that can share a prefix
    reads: frozenset[Path] = field(default=frozenset(), compare=False)

    def command(self, *more: str | Path) -> list[str]:
        return [*COMPILER, *self.flags, *self.moc_flags, *map(str, more), "-x", "c++", str(self.path)]


@dataclass(frozen=True, eq=False)
class Prefix:
    header: File
    before: "Prefix | None"
    reads: frozenset[Path]  # with those of the prefixes before it


Options = list[str | Path]


@cache
def real_path(name: str) -> Path:
    return Path(name).resolve()


@cache
def cost_of(path: Path) -> float:
    return PROJECT_HEADER_COST if path.is_relative_to(Path.cwd()) else LIBRARY_BYTE_COST * path.stat().st_size


def read_sources(build: Path) -> dict[File, bool]:
    """Each C++ source of a build, and whether it is only compiled as part of a unit."""
    sources = {}
    for entry in json.loads((build / "compile_commands.json").read_text("utf-8")):
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        moc_flags = tuple(word for word in words if word.startswith("-I") and "_autogen" in word)
        flags = tuple(word for word in words if FLAG.match(word) and word not in moc_flags)
        path = Path(entry["file"])
        is_unit = path.parent.name == "Unity"
        for name in UNITY_MEMBER.findall(path.read_text("utf-8")) if is_unit else [str(path)]:
            if name.endswith(".cpp") and "_autogen" not in name and not real_path(name).is_relative_to(build):
                sources[File(real_path(name), flags, moc_flags)] = is_unit
    return sources


def with_reads(files: list[File]) -> list[File]:
    """Fills in every file that each one reads, itself and the libraries' headers among them."""
    entries = [{"directory": "/", "file": str(file.path), "arguments": file.command("-c")} for file in files]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(entries, database)
        database.flush()
        command = ["clang-scan-deps-22", "-format=experimental-full", "-j", str(JOBS), "-compilation-database"]
        scan = subprocess.run([*command, database.name], stdout=subprocess.PIPE, check=False)
    if scan.returncode != 0:
        sys.exit("The includes could not be followed. If a .moc file is missing, build first.")
    units = [unit["commands"][0] for unit in json.loads(scan.stdout)["translation-units"]]
    reads = {real_path(unit["input-file"]): frozenset(map(real_path, unit["file-deps"])) for unit in units}
    return [replace(file, reads=reads[file.path]) for file in files]


def find_headers(sources: list[File]) -> list[File]:
    """The project's headers that C++ reads, and the heavy libraries'. Each has the flags of its nearest user."""
    listed = subprocess.check_output(["git", "ls-files", "*.h"], text=True).splitlines()
    libraries = {path for source in sources for path in source.reads if path.name in HEAVY_LIBRARIES}
    headers = []
    for path in sorted({*map(real_path, listed), *libraries}):
        if users := [source for source in sources if path in source.reads]:
            nearest = max(users, key=lambda user: len(os.path.commonpath([user.path, path])))
            headers.append(File(path, nearest.flags))
    return headers


def plan_prefixes(files: set[File], users: dict[File, set[File]], before: Prefix | None) -> dict[File, Prefix | None]:
    """The prefix of each file. All have the same flags, and share `before`. `users` has the readers of each header."""
    known = before.reads if before else frozenset()
    users = {header: own for header, anyone in users.items() if len(own := anyone & files) > PRECOMPILE_COST}
    costs = {header: sum(map(cost_of, header.reads - known)) for header in users}
    left = set(files)
    plan: dict[File, Prefix | None] = {}

    def gain(header: File) -> float:
        return (len(users[header] & left) - PRECOMPILE_COST) * costs[header] - START_COST

    while users and gain(best := max(users, key=gain)) > 0:
        prefix = Prefix(replace(best, flags=next(iter(files)).flags), before, known | best.reads)
        plan |= plan_prefixes(users[best] & left, users, prefix)
        left -= users[best]
    return plan | dict.fromkeys(left, before)


def without_covered_headers(plan: dict[File, Prefix | None], headers: list[File]) -> dict[File, Prefix | None]:
    """A source that starts by including a header checks it too, unless its prefix would give that header more."""
    reads = {header.path: header.reads for header in headers}
    covered = set()
    for file, prefix in plan.items():
        if file.path.suffix == ".cpp" and (first := FIRST_INCLUDE.search(file.path.read_text("utf-8"))) and first[1]:
            header = real_path(first[1])
            if not prefix or prefix.reads <= reads.get(header, frozenset()):
                covered.add(header)
    return {file: prefix for file, prefix in plan.items() if file.path not in covered}


def precompile(header: File, before: Future[Options], source: Path) -> Options:
    """The options that use the result. If the header does not compile, which its own check reports, those before."""
    output = source.with_suffix(".pch")
    source.write_text(f'#include "{header.path}"\n', "utf-8")
    command = [*COMPILER, *header.flags, *before.result(), "-fpch-instantiate-templates", "-x", "c++-header", source]
    failed = subprocess.run([*command, "-o", output], capture_output=True, check=False).returncode
    return before.result() if failed else ["-include-pch", output]


def compiles(file: File, prefix: Future[Options]) -> bool:
    """A failure counts only if it comes without the prefix too, since Clang has had faults in chains of them."""
    for options in (prefix.result(), []):
        command = file.command("-fsyntax-only", "-ferror-limit=5", "-fno-crash-diagnostics", *options)
        if (ended := subprocess.run(command, capture_output=True, text=True, check=False)).returncode == 0:
            return True
    print(f"{file.path} does not compile on its own includes:\n{ended.stderr}", file=sys.stderr)
    return False


def count_failures(plan: dict[File, Prefix | None]) -> int:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(JOBS) as pool:
        names = (Path(folder, f"{number}.h") for number in itertools.count())

        @cache
        def start(prefix: Prefix | None) -> Future[Options]:
            """The pool takes its tasks in order, so none waits for one that has not started."""
            if not prefix:
                return pool.submit(list)
            return pool.submit(precompile, prefix.header, start(prefix.before), next(names))

        # Short prefixes go first, so that the longer ones seldom wait.
        for prefix in sorted(filter(None, plan.values()), key=lambda prefix: len(prefix.reads)):
            start(prefix)
        return [*pool.map(compiles, plan, [*map(start, plan.values())])].count(False)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, help="build folders, already built")
    parser.add_argument("--only", nargs="+", type=Path, default=[Path()], help="the files or folders to check")
    options = parser.parse_args()

    in_unit = {file: is_in for build in options.builds for file, is_in in read_sources(build.resolve()).items()}
    sources = with_reads(list(in_unit))
    headers = with_reads(find_headers(sources))
    chosen = [path.resolve() for path in options.only]
    groups = defaultdict(list)
    for file in [source for source in sources if in_unit[source]] + headers:
        if any(map(file.path.is_relative_to, chosen)):
            groups[file.flags].append(file)
    if not groups:
        sys.exit("There is no file to check. Compare --only with what the builds compile.")

    plan: dict[File, Prefix | None] = {}
    for files in groups.values():
        users = {header: {file for file in files if header.reads < file.reads} for header in headers}
        plan |= plan_prefixes(set(files), users, None)
    failures = count_failures(without_covered_headers(plan, headers))
    print(f"{sum(map(len, groups.values()))} files were checked on their own includes, with {failures} failures.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
