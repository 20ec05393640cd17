#!/usr/bin/env python3
"""Checks that each source and header compiles on its own includes, which a unity build does not show.

Most of the time would go into parsing the same library headers again. So files that include one heavy header, their
prefix, share a precompiled copy of it. That hides nothing, since no file gets a prefix that it does not include anyway.
Run it from the project's root. Headers that only OpenCL reads are left to lint-kernels.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

COMPILER = ["clang++-19", "-w"]
JOBS = len(os.sched_getaffinity(0))
UNITY_MEMBER = re.compile(r'^#include "(.+)"', re.MULTILINE)
FLAG = re.compile(r"-(D|I|isystem|std=|fPIC)")
FIRST_INCLUDE = re.compile(r'^#(?:include "(.+)")?', re.MULTILINE)
HEAVY_LIBRARIES = {"qobject.h", "qwidget.h", "qdialog.h", "qcustomplot.h", "json.hpp", "CLI.hpp", "memory", "vector"}
# Precompiling a header takes about as long as parsing it this many times.
PRECOMPILE_COST = 2


@dataclass(frozen=True)
class File:
    path: Path
    flags: tuple[str, ...]
    moc_flags: tuple[str, ...] = ()  # kept apart, since they differ between programs that can share a prefix
    reads: frozenset[Path] = field(default=frozenset(), compare=False)

    def command(self, *more: str | Path) -> list[str]:
        return [*COMPILER, *self.flags, *self.moc_flags, *map(str, more), "-x", "c++", str(self.path)]


@dataclass(frozen=True)
class Batch:
    prefix: File | None
    files: list[File]


@cache
def real_path(name: str) -> Path:
    return Path(name).resolve()


@cache
def size_of(path: Path) -> int:
    return path.stat().st_size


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
        command = ["clang-scan-deps-19", "-format=experimental-full", "-j", str(JOBS), "-compilation-database"]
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


def plan_batches(files: list[File], headers: list[File]) -> list[Batch]:
    """For files with the same flags, adds the prefix that saves the most bytes of parsing, while one saves any."""
    weights = {header: sum(map(size_of, header.reads)) for header in headers}
    users = {header: [file for file in files if header.reads < file.reads] for header in headers}
    prefixes: dict[File, File | None] = dict.fromkeys(files)
    saved = dict.fromkeys(files, 0)

    def gain(header: File) -> int:
        return sum(max(weights[header] - saved[file], 0) for file in users[header]) - PRECOMPILE_COST * weights[header]

    while headers and gain(best := max(headers, key=gain)) > 0:
        for file in users[best]:
            if weights[best] > saved[file]:
                prefixes[file], saved[file] = best, weights[best]
    shared = defaultdict(list)
    for file, prefix in prefixes.items():
        if prefix:
            shared[replace(prefix, flags=file.flags)].append(file)
    alone = [Batch(None, [file]) for file, prefix in prefixes.items() if not prefix]
    return [Batch(prefix, members) for prefix, members in shared.items()] + alone


def without_covered_headers(batches: list[Batch], headers: list[File]) -> list[Batch]:
    """A source that starts by including a header checks it too, unless its prefix would give that header more."""
    reads = {header.path: header.reads for header in headers}
    covered = set()
    for batch in batches:
        for source in (file for file in batch.files if file.path.suffix == ".cpp"):
            if (first := FIRST_INCLUDE.search(source.path.read_text("utf-8"))) and first[1]:
                header = real_path(first[1])
                if not batch.prefix or batch.prefix.path in reads.get(header, ()):
                    covered.add(header)
    return [replace(batch, files=[file for file in batch.files if file.path not in covered]) for batch in batches]


def precompile(header: File, folder: Path) -> list[str | Path]:
    """The options that use the result. There are none if the header does not compile, which its own check reports."""
    source, output = folder / "prefix.h", folder / "prefix.pch"
    source.write_text(f'#include "{header.path}"\n', "utf-8")
    command = [*COMPILER, *header.flags, "-fpch-instantiate-templates", "-x", "c++-header", str(source), "-o"]
    failed = subprocess.run([*command, output], capture_output=True, check=False).returncode
    return [] if failed else ["-include-pch", output]


def count_failures(batch: Batch) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        options = precompile(batch.prefix, Path(folder)) if batch.prefix else []
        for file in batch.files:
            command = file.command("-fsyntax-only", "-ferror-limit=5", *options)
            if (ended := subprocess.run(command, capture_output=True, text=True, check=False)).returncode != 0:
                print(f"{file.path} does not compile on its own includes:\n{ended.stderr}", file=sys.stderr)
                failures += 1
    return failures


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

    planned = [batch for files in groups.values() for batch in plan_batches(files, headers)]
    batches = without_covered_headers(planned, headers)
    with ThreadPoolExecutor(JOBS) as pool:
        failures = sum(pool.map(count_failures, sorted(batches, key=lambda batch: -len(batch.files))))
    print(f"{sum(map(len, groups.values()))} files were checked on their own includes, with {failures} failures.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
