"""Plants a seeded sample of mutants, one at a time, and runs the tests that reach each. See docs/testing.md."""

import argparse
import builtins
import gc
import importlib
import multiprocessing
import os
import random
import resource
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from tests.mutation.mutants import live_functions, mutants_of, plant, watch

SOURCES = ["bot/engine", "bot/rules"]
TESTS = ["tests/rules", "tests/map", "tests/spells", "tests/cogs", "tests/test_scenarios.py"]
SURVIVED = 77  # the exit code of a process whose tests all passed
MOST_MEMORY = 4 << 30
forking = multiprocessing.get_context("fork")


class Trial:
    """A pytest plugin. Tests are collected once, and each mutant gets a forked copy of the process."""

    def __init__(self, options, paths):
        self.options = options
        self.mutants = [mutant for path in paths for mutant in mutants_of(path)]
        self.nodes = defaultdict(dict)  # by file and place, the number of one of that node's mutants
        for number, mutant in enumerate(self.mutants):
            self.nodes[mutant.path][mutant.place] = number
        self.has_failed = False
        self.running = forking.Value("i", lock=False)
        self.sound = set()

    def pytest_report_teststatus(self):
        return "", "", ""

    def pytest_runtest_logreport(self, report):
        self.has_failed |= report.failed

    def pytest_runtestloop(self, session):
        self.items, self.functions = session.items, live_functions()
        gc.freeze()
        receiver, sender = forking.Pipe(duplex=False)
        forking.Process(target=self.trace, args=(sender,)).start()
        sender.close()
        self.seconds, self.reaching = receiver.recv()
        sample = random.Random(self.options.seed).sample(self.mutants, min(self.options.count, len(self.mutants)))
        verdicts = Counter()
        for number, mutant in enumerate(sample, start=1):
            verdicts[verdict := self.judge(mutant)] += 1
            print(number, verdict, mutant, flush=True)
        print(f"Of {len(sample)} drawn from {len(self.mutants)}: {dict(verdicts)}")
        return True

    def passes(self, item, following):
        self.has_failed = False
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        return not self.has_failed

    def trace(self, sender):
        """Sends how long each passing test takes, and which of them reach each node that has a mutant."""
        seconds, reached, reaching = {}, set(), defaultdict(list)
        builtins.mutant_reached = reached.add
        for path, numbers in self.nodes.items():
            watch(path, numbers, self.functions)
        for test, (item, following) in enumerate(zip(self.items, [*self.items[1:], None], strict=True)):
            reached.clear()
            start = time.process_time()
            if not self.passes(item, following):
                print("Fails with no mutant, so it is left out:", item.nodeid, flush=True)
                continue
            seconds[test] = time.process_time() - start
            for node in [*reached]:
                reaching[node].append(test)
        sender.send((seconds, reaching))

    def tests_for(self, mutant):
        """Quick tests of rarely run code nearby go first."""
        promise, numbers = defaultdict(float), self.nodes[mutant.path]
        for number in numbers.values():
            for test in (tests := self.reaching[number]):
                promise[test] += 1 / len(tests) / (5 + abs(self.mutants[number].line - mutant.line))
        tests = [test for test in self.reaching[numbers[mutant.place]] if test in self.seconds]
        return sorted(tests, key=lambda test: -promise[test] / (self.seconds[test] + 0.02))

    def judge(self, mutant):
        """A test's failure counts only if, alone and with no mutant, it passes."""
        while tests := self.tests_for(mutant):
            if self.survives(mutant, tests):
                return "survived"
            killer = self.running.value
            if killer in self.sound or self.survives(None, [killer]):
                self.sound.add(killer)
                return "killed"
            del self.seconds[killer]
        return "unreached"

    def survives(self, mutant, tests):
        self.running.value = tests[0]
        process = forking.Process(target=self.run_against, args=(mutant, tests))
        process.start()
        process.join()
        return process.exitcode == SURVIVED

    def run_against(self, mutant, tests):
        """A mutant that loops without end, or eats memory, is killed by a limit."""
        try:
            if mutant:
                plant(mutant, self.functions)
        except (KeyError, ValueError) as error:
            print("Could not be planted:", repr(error), flush=True)
            os._exit(SURVIVED)
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        for test, following in zip(tests, [*tests[1:], None], strict=True):
            if time.process_time() > self.options.seconds:
                break
            self.running.value = test
            allowed = int(time.process_time() + 2 * self.seconds[test] + 4)
            resource.setrlimit(resource.RLIMIT_CPU, (allowed, resource.RLIM_INFINITY))
            if not self.passes(self.items[test], None if following is None else self.items[following]):
                os._exit(1)
        os._exit(SURVIVED)


def python_files(source):
    return [Path(source)] if source.endswith(".py") else Path(source).rglob("*.py")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int)
    parser.add_argument("count", type=int, help="how many mutants to draw")
    parser.add_argument("--sources", nargs="+", default=SOURCES)
    parser.add_argument("--tests", nargs="+", default=TESTS)
    parser.add_argument("--seconds", type=float, default=10, help="of CPU time, after which a mutant has survived")
    options = parser.parse_args()
    paths = sorted(path for source in options.sources for path in python_files(source))
    for path in paths:
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    flags = ["-n0", "-s", "--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler", "--no-header", "--no-summary"]
    return pytest.main([*flags, "-qq", *options.tests], plugins=[Trial(options, paths)])


if __name__ == "__main__":
    sys.exit(main())
