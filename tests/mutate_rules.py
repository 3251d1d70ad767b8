"""Check that the pinned runs depend on every number in the rules. The test suite does not run this script.

    uv run python tests/mutate_rules.py [NAME ...]

It makes each number in each constant a tenth smaller and then a tenth larger, and plays the short pinned runs until
one differs. It lists the changes that no run noticed, and fails if there are any. Names limit it to those constants,
or to those fields of the guard types, such as `sight_range`.
"""

import ast
import importlib
import importlib.util
import sys
from pathlib import Path

MODULES = "bamf.sim.tuning", "bamf.sim.guard_types"
FACTORS = 0.9, 1.1


def numbers_in(tree):
    """Yield each number's constant, its label, its node, and whether it may become a fraction."""
    for statement in tree.body:
        if not isinstance(statement, ast.Assign | ast.AnnAssign):
            continue
        constant = ast.unparse(statement.targets[0] if isinstance(statement, ast.Assign) else statement.target)
        if not constant.isupper() or constant == "REVISION":
            continue
        # A table's rows are calls with keywords, and each keyword labels its own numbers.
        fields = [(node.arg, node.value) for node in ast.walk(statement) if isinstance(node, ast.keyword)]
        for label, value in fields or [(constant, statement.value)]:
            arguments = {node for call in ast.walk(value) if isinstance(call, ast.Call) for node in ast.walk(call)}
            for node in ast.walk(value):
                if isinstance(node, ast.Constant) and type(node.value) in (int, float) and node.value:
                    yield constant, label, node, isinstance(node.value, float) or node in arguments


def scaled(number, factor, fractional):
    """Multiply a number by a factor. A whole number stays whole, and changes by at least one."""
    if fractional:
        return round(number * factor, 9)
    whole = round(number * factor)
    return whole if whole != number else number + (1 if factor > 1 else -1)


def value_of(constant, spec, tree):
    names = {}
    exec(compile(tree, spec.origin, "exec"), names)
    return names[constant]


def import_pins_with(spec, tree):
    """Import the simulation afresh with one module replaced, since other modules copy constants as they load."""
    for name in [name for name in sys.modules if name.startswith(("pins", "bamf.sim", "bamf.replay"))]:
        del sys.modules[name]
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    exec(compile(tree, spec.origin, "exec"), vars(module))
    return importlib.import_module("pins")


def first_to_differ(pins, runs, expected):
    """Return the name of the first run that does not play as expected, or None."""
    for name, run in runs.items():
        values = pins.hashed_values(*pins.play(run))
        if any(now != before for now, before in zip(values, expected[name], strict=True)):
            return name
    return None


def main(names):
    pins = importlib.import_module("pins")
    runs = pins.short_runs()
    expected = {name: list(pins.hashed_values(*pins.play(run))) for name, run in runs.items()}
    tried, unnoticed = 0, []
    for spec in [importlib.util.find_spec(module) for module in MODULES]:
        tree = ast.parse(Path(spec.origin).read_text(encoding="utf-8"))
        if name := first_to_differ(import_pins_with(spec, tree), runs, expected):
            sys.exit(f"{name} differs with nothing changed, so no result would mean anything.")
        for constant, label, node, fractional in numbers_in(tree):
            number, value = node.value, value_of(constant, spec, tree)
            for factor in FACTORS if label in names or not names else ():
                node.value = number
                for _ in range(5):  # Rounding can undo a change, which is then made again.
                    node.value = scaled(node.value, factor, fractional)
                    if value_of(constant, spec, tree) != value:
                        break
                change = f"{label}: {number} to {node.value}"
                name = first_to_differ(import_pins_with(spec, tree), runs, expected)
                print(f"{change}: {name or 'UNNOTICED'}", flush=True)
                tried += 1
                if name:
                    runs = {name: runs[name]} | runs  # It is likely to notice the next change too.
                else:
                    unnoticed.append(change)
            node.value = number
    print(f"{tried - len(unnoticed)} of {tried} changes were noticed.", *unnoticed, sep="\n")
    return bool(unnoticed) or not tried


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
