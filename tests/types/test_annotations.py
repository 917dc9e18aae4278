"""Annotations mean the same on every supported Python, whichever of them runs the tests."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]


def hidden_types(class_):
    """The names in its fields' types that it also gives to a field or a method."""
    fields = [node for node in class_.body if isinstance(node, ast.AnnAssign)]
    methods = [node for node in class_.body if isinstance(node, ast.FunctionDef)]
    own = {field.target.id for field in fields} | {method.name for method in methods}
    used = (node for field in fields for node in ast.walk(field.annotation))
    return own & {node.id for node in used if isinstance(node, ast.Name)}


def test_no_class_hides_the_type_of_one_of_its_fields():
    """Since Python 3.14 an annotation is read late, when `date: date` names the field itself."""
    hidden = [
        (path.relative_to(ROOT), node.name, name)
        for folder in ("kernel", "plugins")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ClassDef)
        for name in hidden_types(node)
    ]
    assert hidden == []
