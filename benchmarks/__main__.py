"""`python -m benchmarks [NAME ...]` runs each module here that has a function `run`."""

import pkgutil
import sys
from importlib import import_module

import benchmarks
from benchmarks.report import Report


def main(names: list[str]) -> int:
    found = (each.name for each in pkgutil.iter_modules(benchmarks.__path__))
    modules = {n: import_module(f"benchmarks.{n}") for n in found if not n.startswith("_")}
    runs = {name: module.run for name, module in modules.items() if hasattr(module, "run")}
    if unknown := set(names) - set(runs):
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from: {', '.join(runs)}.")
    report = Report()
    for name in names or runs:
        print(name, flush=True)
        runs[name](report)
    print(f"Missed: {'; '.join(report.missed)}" if report.missed else "Every goal was met.")
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
