"""What a program may use of this version, as a release keeps it in `names.txt` and `ways_in.txt`.

Django must be set up first, with a `REDIS_URL`, which `tournament.celery` asks for and never uses.
"""

import ast
import inspect
import re
from importlib import import_module

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("games", "scoring", "tournament")
UNUSED_REDIS = "redis://127.0.0.1:1/0"


def public_names(root):
    """Lines such as `package.module:Class.method(self, first, *, optional=0)`."""
    import_module("tournament.urls")  # It registers the converters that other modules name.
    for path in sorted(each for package in PACKAGES for each in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if "migrations" in parts or parts[-1] == "__main__":
            continue
        module = import_module(".".join(parts).removesuffix(".__init__"))
        defined = defined_in(ast.parse(path.read_text(encoding="utf-8")))
        for name in dict.fromkeys([*defined, *vars(module).get("__all__", ())]):
            if name.partition(".")[0] not in vars(module):
                continue  # A setting that only some installations have.
            found = module
            for part in name.split("."):
                found = getattr(found, part, None)
            yield f"{module.__name__}:{name}{signature_of(found) or ''}"


def defined_in(parent):
    """Functions, classes and constants, and a class's methods, fields and attributes."""
    names = []
    for node in parent.body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            names.append(node.name)
            if isinstance(parent, ast.ClassDef):
                names += [each.attr for each in _stored(node, ast.Attribute) if _is_own(each)]
        elif isinstance(node, ast.ClassDef):
            if node.name != "Meta":
                names += [node.name, *(f"{node.name}.{member}" for member in defined_in(node))]
        elif isinstance(node, ast.If | ast.Try | ast.With):
            names += defined_in(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [each.id for target in targets for each in _stored(target, ast.Name)]
    return [name for name in names if not name.startswith("_")]


def _stored(node, kind):
    found = (each for each in ast.walk(node) if isinstance(each, kind))
    return [each for each in found if isinstance(each.ctx, ast.Store)]


def _is_own(attribute):
    return isinstance(attribute.value, ast.Name) and attribute.value.id == "self"


def signature_of(found):
    """Without annotations or the values of defaults. None where the arguments are not ours."""
    if inspect.isclass(found):
        has_fields = hasattr(found, "_fields") or hasattr(found, "__struct_fields__")
        if not (has_fields or _is_ours(found.__init__)):
            return None
    elif not (inspect.isroutine(inspect.unwrap(found)) and _is_ours(found)):
        return None
    parameters = list(inspect.signature(found).parameters.values())
    # A staff page is called with a request, from which its decorator makes the first argument.
    if inspect.isfunction(found) and found.__code__.co_varnames[:1] == ("request",):
        parameters[0] = parameters[0].replace(name="request")
    return inspect.Signature(
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in parameters
    )


def _is_ours(function):
    return (getattr(function, "__module__", None) or "").startswith(PACKAGES)


def ways_in():
    """Lines for each route and its name, each command and its flags, and each task."""
    yield from _routes(get_resolver())
    for name, app in get_commands().items():
        if app in PACKAGES:
            parser = load_command_class(app, name).create_parser("daidee", name)
            flags = re.findall(r"(?<=[ \[])--?[a-z][\w-]*", parser.format_help())
            yield from (f"command {name} {flag}" for flag in flags)
    tasks = import_module("tournament.celery").app.tasks
    yield from (f"task {name}" for name in tasks if name.startswith("daidee."))


def _routes(resolver, path="/", namespace=""):
    for each in resolver.url_patterns:
        here = path + re.sub(r"<\w+:", "<", str(each.pattern))
        if not isinstance(each, URLResolver):
            yield f"route {here} {namespace + each.name if each.name else ''}".strip()
        elif each.namespace != "admin":
            yield from _routes(each, here, namespace + f"{each.namespace}:" * bool(each.namespace))
