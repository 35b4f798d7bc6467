"""The public names of the source, as a release keeps them in its `names.txt`."""

import ast

PACKAGES = ("games", "scoring", "tournament")


def public_names(root):
    """Lines such as `package.module:Class.method first,second`."""
    for path in sorted(each for package in PACKAGES for each in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if "migrations" not in parts:
            module = ".".join(parts).removesuffix(".__init__")
            for name in _defined_in(ast.parse(path.read_text(encoding="utf-8"))):
                yield f"{module}:{name}".strip()


def _defined_in(parent):
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names = [f"{node.name} {','.join(_keywords_of(node))}"]
        elif isinstance(node, ast.ClassDef) and node.name != "Meta":
            names = [node.name, *(f"{node.name}.{member}" for member in _defined_in(node))]
        elif isinstance(parent, ast.Module) and isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names = [target.id for target in targets if isinstance(target, ast.Name)]
        else:
            names = []
        yield from (name for name in names if not name.startswith("_"))


def _keywords_of(function):
    arguments = [*function.args.args, *function.args.kwonlyargs]
    return [each.arg for each in arguments if each.arg not in ("self", "cls")]
