"""The small wrong changes that can be made to a module's functions, and making one in a running process."""

import ast
import copy
import gc
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

PAIRS = ((ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot))
COMPARISONS = dict(PAIRS) | {second: first for first, second in PAIRS}
ARITHMETIC = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.FloorDiv, ast.FloorDiv: ast.Mult}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


class Mutant(NamedTuple):
    path: Path
    line: int
    place: int  # of the node, in the order of ast.walk
    variant: int
    before: str
    after: str

    def __str__(self):
        return f"{self.path}:{self.line}: {self.before}  ->  {self.after}"


def changed(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def variants(node):
    """What could stand in the node's place."""
    match node:
        case ast.Compare(ops=ops):
            return [changed(node, ops=[*ops[:i], COMPARISONS[type(op)](), *ops[i + 1 :]]) for i, op in enumerate(ops)]
        case ast.BoolOp(op=op):
            return [changed(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())]
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in ARITHMETIC:
            return [changed(node, op=ARITHMETIC[type(op)]())]
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            return [node.operand]
        case ast.If() | ast.IfExp():
            return [changed(node, test=ast.UnaryOp(ast.Not(), node.test))]
        case ast.Constant(value=int(value)):
            return [ast.Constant(not value if isinstance(value, bool) else value + 1)]
        case ast.Call(func=ast.Name(id=name)) if name in OPPOSITES:
            return [changed(node, func=ast.Name(OPPOSITES[name], ast.Load()))]
        case ast.Expr(value=ast.Call()) | ast.Raise():
            return [ast.If(ast.Constant(False), [node], [])]  # rather than `pass`, so closures keep their variables
    return []


def brief(node):
    return " ".join(ast.unparse(node).split())[:110]


def mutants_of(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    bodies = (node.body for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    inside = {node for body in bodies for statement in body for node in ast.walk(statement)}
    return [
        Mutant(path, node.lineno, place, number, brief(node), brief(variant))
        for place, node in enumerate(ast.walk(tree))
        if node in inside
        for number, variant in enumerate(variants(node))
    ]


def codes_in(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def live_functions():
    found = {}
    for each in gc.get_objects():
        if type(each) is FunctionType and each.__code__.co_name != "<lambda>":
            found.setdefault(each.__code__.co_filename, []).append(each)
    return found


def rewrite(path, functions, change):
    """Gives a module's functions new code, with `change(place, node)` for each node. It cannot be undone."""
    filename, tree = str(path.resolve()), ast.parse(path.read_text(encoding="utf-8"))
    places = {node: place for place, node in enumerate(ast.walk(tree))}

    class Rewriter(ast.NodeTransformer):
        def visit(self, node):
            return change(places[node], self.generic_visit(node))

    module = compile(ast.fix_missing_locations(Rewriter().visit(tree)), filename, "exec")
    codes = {(code.co_qualname, code.co_firstlineno): code for code in codes_in(module)}
    for function in functions.get(filename, ()):
        function.__code__ = codes[function.__code__.co_qualname, function.__code__.co_firstlineno]


def plant(mutant, functions):
    def change(place, node):
        return ast.copy_location(variants(node)[mutant.variant], node) if place == mutant.place else node

    rewrite(mutant.path, functions, change)


def watch(path, numbers, functions):
    """Has each node that `numbers` holds, by its place, call the builtin `mutant_reached` with its number."""

    def change(place, node):
        if place not in numbers:
            return node
        call = ast.Call(ast.Name("mutant_reached", ast.Load()), [ast.Constant(numbers[place])], [])
        return [ast.Expr(call), node] if isinstance(node, ast.stmt) else ast.BoolOp(ast.Or(), [call, node])

    rewrite(path, functions, change)
