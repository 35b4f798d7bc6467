from collections.abc import Iterable

from benchmarks.installation import Figure


def report(figures: Iterable[Figure]) -> int:
    """Print each as it comes, and give the exit status: 1 if a target was missed."""
    missed = 0
    for name, result, is_met in figures:
        print(f"{name:50} {result}{'' if is_met else '   MISSED'}", flush=True)
        missed += not is_met
    return 1 if missed else 0
