#!/usr/bin/env python3
"""Plants the faults of faults.toml in the kernels, one at a time, and sees that each makes its test fail.

A program holds its kernels as text, so a fault goes into a copy of the built test, and nothing is compiled again but
the kernel. $SEEDBED_TEST_DEVICE picks the device.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KERNELS = ROOT / "kernels"
ENTRY_POINT = re.compile(r"^(?:kernel|\w+_KERNEL)\b[^{;]*?\bvoid\s+(\w+)\(", re.MULTILINE)
OCLGRIND = ["oclgrind", "--local-mem-size", "49152"]
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Fault:
    file: str
    right: str
    wrong: str
    test: str
    kernel: str = ""
    needs: str = ""

    def __str__(self) -> str:
        return f"{self.file} {self.kernel}".strip() + ": " + " ".join(self.wrong.split())


@dataclass(frozen=True)
class Test:
    folder: str
    name: str
    function: str
    simulated: bool

    @staticmethod
    def of(fault: Fault) -> "Test":
        folder, name, function = re.split("[/ ]", fault.test)
        return Test(folder, name, function, fault.needs == "oclgrind")

    def exists(self) -> bool:
        sources = (ROOT / "tests").rglob(f"{self.folder}/**/{self.name}_test.cpp")
        return any(f"void {self.function}()" in source.read_text("utf-8") for source in sources)

    def program(self, build: Path) -> bytes:
        return (build / "bin" / f"test-{self.folder}").read_bytes()

    def run(self, program: bytes, build: Path) -> tuple[str, str]:
        """Passed, failed, skipped or broke, with the line that says why."""
        # Faulty kernels are kept out of the user's cache.
        environment = {**os.environ, "XDG_CACHE_HOME": str(build / "faults-cache"), "QTEST_DISABLE_STACK_DUMP": "1"}
        # Tests find the sources by their own path, so the copy lies as deep as bin/.
        with tempfile.TemporaryDirectory(prefix="fault-", dir=build) as folder:
            copy = Path(folder) / "test"
            copy.write_bytes(program)
            copy.chmod(0o700)
            try:
                ended = subprocess.run(
                    [*(OCLGRIND if self.simulated else []), str(copy), self.name, self.function],
                    env=environment,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=TIMEOUT_SECONDS,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                return "broke", f"it ran for over {TIMEOUT_SECONDS} s"
        output = ended.stdout.decode(errors="replace")
        # A kernel that does not compile, or that crashes, says nothing about what the test compares.
        for outcome, sign in [
            ("broke", "Could not compile|Received signal|unhandled exception"),
            ("failed", "^FAIL!"),
            ("skipped", "^SKIP"),
        ]:
            if line := re.search(f"(?:{sign}).*", output, re.MULTILINE):
                return outcome, line[0]
        return ("passed", "") if ended.returncode == 0 else ("broke", f"it ended with status {ended.returncode}")


def read_faults() -> list[Fault]:
    table = tomllib.loads(Path(__file__).with_name("faults.toml").read_text("utf-8"))
    return [Fault(file, **row) for file, rows in table.items() for row in rows]


def find_stale_rows(faults: list[Fault]) -> Iterator[str]:
    sources = {str(path.relative_to(KERNELS)): path.read_text("utf-8") for path in KERNELS.rglob("*.*")}
    kernels = {(file, name) for file, text in sources.items() for name in ENTRY_POINT.findall(text)}
    covered = {(fault.file, fault.kernel) for fault in faults if fault.kernel}
    for file, name in sorted(kernels - covered):
        yield f"{file} {name} has no fault. Add one to faults.toml."
    for file, name in sorted(covered - kernels):
        yield f"{file} has no kernel {name}. Rename or remove its fault."
    for fault in faults:
        if (count := sources.get(fault.file, "").count(fault.right)) != 1:
            yield f"{fault.file} has '{fault.right}' {count} times. Choose a text that it has once."
        if not Test.of(fault).exists():
            yield f"There is no test {fault.test}. Name the one that catches the fault in {fault.file}."


def with_fault(program: bytes, fault: Fault) -> bytes:
    text = (KERNELS / fault.file).read_bytes()
    if text not in program:
        sys.exit(f"The tests were built from another {fault.file}. Build them again.")
    # Nothing in the program may move, so the indentation makes room for a longer text.
    faulty = re.sub(rb"\n +", b"\n", text.replace(fault.right.encode(), fault.wrong.encode()))
    if len(faulty) > len(text):
        sys.exit(f"There is no room for {fault}. Write it shorter.")
    return program.replace(text, faulty.ljust(len(text)))


def passes_as_built(build: Path, test: Test) -> bool:
    outcome, why = test.run(test.program(build), build)
    if outcome != "passed":
        print(f"{test.folder}/{test.name} {test.function} {outcome} without a fault: {why}", flush=True)
    return outcome == "passed"


def is_caught(build: Path, fault: Fault) -> bool:
    test = Test.of(fault)
    outcome, why = test.run(with_fault(test.program(build), fault), build)
    verdict = {"failed": "caught", "passed": "MISSED"}.get(outcome, outcome.upper())
    print(f"{verdict:7} {fault}\n        {why or fault.test + ' passed'}", flush=True)
    return outcome == "failed"


def plant(faults: list[Fault], build: Path, jobs: int) -> bool:
    with ProcessPoolExecutor(jobs) as pool:
        if not all(pool.map(partial(passes_as_built, build), {Test.of(fault) for fault in faults})):
            return False
        caught = sum(pool.map(partial(is_caught, build), faults))
    print(f"{caught} of {len(faults)} faults were caught.")
    return caught == len(faults)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="files in kernels/, or kernels; all if none is named")
    parser.add_argument("--check", action="store_true", help="only see that the table fits the kernels and the tests")
    parser.add_argument("--nvidia", action="store_true", help="plant the faults that only NVIDIA's GPUs reach instead")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--jobs", type=int, default=1, help="faults at once")
    options = parser.parse_args()

    faults = read_faults()
    if stale := list(find_stale_rows(faults)):
        sys.exit("\n".join(stale))
    if options.check:
        return
    named = [fault for fault in faults if not options.names or {fault.file, fault.kernel} & set(options.names)]
    chosen = [fault for fault in named if (fault.needs == "nvidia") == options.nvidia]
    if not chosen:
        sys.exit("No fault was chosen. Check the names against faults.toml, and whether they need --nvidia.")
    sys.exit(0 if plant(chosen, options.build.resolve(), options.jobs) else 1)


if __name__ == "__main__":
    main()
