"""Mechanical slips in a piece of code: one operator, axis, index, constant, name or line each."""

import ast
import copy

OPERATORS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.Lt: [ast.Gt, ast.LtE],
    ast.LtE: [ast.GtE, ast.Lt],
    ast.Gt: [ast.Lt, ast.GtE],
    ast.GtE: [ast.LtE, ast.Gt],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
}
PAIRS = "min max, argmin argmax, sum mean, sin cos, log log2, std var, minimum maximum, eigh eig"
NAMES = {a: b for pair in PAIRS.split(", ") for a, b in (pair.split(), pair.split()[::-1])}


def _changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _alternatives(node):
    match node:
        case ast.BinOp() | ast.AugAssign():
            yield from (_changed(node, op=op()) for op in OPERATORS.get(type(node.op), []))
        case ast.Compare(ops=[only]):
            yield from (_changed(node, ops=[op()]) for op in OPERATORS.get(type(only), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int() | float()):
            yield from (ast.Constant(node.value + step) for step in (1, -1))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Attribute() if node.attr in NAMES:
            yield _changed(node, attr=NAMES[node.attr])
        case ast.Name(id="min" | "max"):
            yield _changed(node, id=NAMES[node.id])
        case ast.Subscript(ctx=ast.Load()):
            yield node.value
            if isinstance(node.slice, ast.Tuple):
                yield _changed(node, slice=ast.Tuple(node.slice.elts[::-1], ast.Load()))
        case ast.Call():
            for keyword in node.keywords:
                yield _changed(node, keywords=[k for k in node.keywords if k is not keyword])
            if len(node.args) == 1 and not node.keywords:
                yield node.args[0]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Return | ast.If) or (
        isinstance(node, ast.Expr) and not isinstance(node.value, ast.Constant)
    ):
        yield ast.Pass()


class _Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(code):
    """Yield (the line as it becomes, the whole mutated code)."""
    original = ast.unparse(ast.parse(code)).splitlines()
    for index, node in enumerate(ast.walk(ast.parse(code))):
        for replacement in _alternatives(node):
            tree = ast.parse(code)
            mutated = ast.unparse(_Replace(list(ast.walk(tree))[index], replacement).visit(tree))
            pairs = zip(original, mutated.splitlines(), strict=False)
            old, new = next((old, new) for old, new in pairs if old != new)
            yield (f"without {old.strip()}" if new.strip() == "pass" else new.strip()), mutated
