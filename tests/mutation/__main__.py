"""Plants a seeded sample of mutants, one at a time, and runs the tests that reach each. See docs/testing.md."""

import argparse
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

import coverage
import pytest

from tests.mutation.mutants import live_functions, mutants_of, plant

SOURCES = ["bot/engine", "bot/rules"]
TESTS = ["tests/rules", "tests/map", "tests/spells", "tests/cogs", "tests/test_scenarios.py"]
SURVIVED = 77  # the exit code of a process whose tests all passed
MOST_MEMORY = 4 << 30
forking = multiprocessing.get_context("fork")


class Trial:
    """A pytest plugin. Tests are collected once, and each mutant gets a forked copy of the process."""

    def __init__(self, options, tracer):
        self.options, self.tracer = options, tracer
        self.has_failed = False
        self.running = forking.Value("i", lock=False)
        self.sound = set()

    def pytest_report_teststatus(self):
        return "", "", ""

    def pytest_runtest_logreport(self, report):
        self.has_failed |= report.failed

    def pytest_runtestloop(self, session):
        self.tracer.stop()
        self.items, self.functions = session.items, live_functions()
        gc.freeze()
        receiver, sender = forking.Pipe(duplex=False)
        forking.Process(target=self.trace, args=(sender,)).start()
        self.seconds, self.reaching = receiver.recv()
        paths = sorted(path for source in self.options.sources for path in python_files(source))
        mutants = [mutant for path in paths for mutant in mutants_of(path) if not self.runs_only_at_import(mutant)]
        sample = random.Random(self.options.seed).sample(mutants, min(self.options.count, len(mutants)))
        verdicts = Counter()
        for number, mutant in enumerate(sample, start=1):
            verdicts[verdict := self.judge(mutant)] += 1
            print(number, verdict, mutant, flush=True)
        print(f"Of {len(sample)} drawn from {len(mutants)}: {dict(verdicts)}")
        return True

    def passes(self, item, following):
        self.has_failed = False
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        return not self.has_failed

    def trace(self, sender):
        """Sends how long each passing test takes, and which of them reach each line of each file."""
        seconds = {}
        self.tracer.start()
        for number, (item, following) in enumerate(zip(self.items, [*self.items[1:], None], strict=True)):
            self.tracer.switch_context(str(number))
            start = time.process_time()
            if self.passes(item, following):
                seconds[number] = time.process_time() - start
            else:
                print("Fails with no mutant, so it is left out:", item.nodeid, flush=True)
        self.tracer.stop()
        data = self.tracer.get_data()
        sender.send((seconds, {name: data.contexts_by_lineno(name) for name in data.measured_files()}))

    def contexts(self, mutant):
        lines = self.reaching[str(mutant.path.resolve())]
        return lines.get(mutant.line, [])

    def runs_only_at_import(self, mutant):
        return self.contexts(mutant) == [""]

    def tests_for(self, mutant):
        """Quick tests of the rarely run lines nearby go first."""
        promise = defaultdict(float)
        for line, contexts in self.reaching[str(mutant.path.resolve())].items():
            for context in contexts:
                promise[context] += 1 / len(contexts) / (5 + abs(line - mutant.line))
        tests = [int(context) for context in self.contexts(mutant) if context and int(context) in self.seconds]
        return sorted(tests, key=lambda test: -promise[str(test)] / (self.seconds[test] + 0.02))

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
    paths = [path for source in options.sources for path in python_files(source)]
    tracer = coverage.Coverage(data_file=None, include=[*map(str, paths)])
    tracer.start()
    for path in paths:
        importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
    flags = ["-n0", "-s", "--tb=no", "-p", "no:cacheprovider", "-p", "no:faulthandler", "--no-header", "--no-summary"]
    return pytest.main([*flags, "-qq", *options.tests], plugins=[Trial(options, tracer)])


if __name__ == "__main__":
    sys.exit(main())
