"""Reads a package's source, to find imports that go in a circle and names that are out of place."""

import ast
import re
from graphlib import CycleError, TopologicalSorter

import grimp


def import_circles(package):
    """Each as a list of modules. Imports inside functions and for type checking count too."""
    graph = grimp.build_graph(package, cache_dir=None)
    imports = {
        name: graph.find_modules_directly_imported_by(name) for name in sorted(graph.modules)
    }
    circles = []
    while True:
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            circle = error.args[1][::-1]
            circles.append(circle)
            imports[circle[0]].remove(circle[1])
        else:
            return circles


def _words(text):
    """Alike for "six-step", "six_step" and "SixStep", and with a space at each end."""
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    return f" {' '.join(re.findall('[a-z]+|[0-9]+', parted.lower()))} "


def _texts(source):
    """Every string, identifier and attribute, with its line. Docstrings are only prose."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node in docstrings:
            continue
        for _, value in ast.iter_fields(node):
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, str):
                    yield node.lineno, each


def mentions(path, source, names):
    """Where a file, or its path, has any of these names, however they are spelt."""
    wanted = [_words(name) for name in names]
    found = []
    for line, text in sorted({(0, path), *_texts(source)}):
        words = _words(text)
        if any(name in words for name in wanted):
            found.append(f"{path}:{line}: {text}")
    return found
