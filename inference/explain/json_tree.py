"""Convert an explanation to the dicts and lists of its JSON form.

This is `Explanation.to_json`, in a module of its own so that it can be compiled.
"""

from collections.abc import Iterator
from typing import Any

import cython

if not cython.compiled:
    from inference.explain.wording import Wording

MAX_NODES = 100_000  # after which a part that was given before is not given again


def json_tree(root: Any) -> dict[str, Any]:
    """Return an `Explanation` as a dict, with those below it in the list `because`."""
    result: list[dict[str, Any]] = []
    made: dict[Any, dict[str, Any]] = {}
    count = 0
    pending: list[tuple[Iterator[Any], list[dict[str, Any]]]] = [(iter([root]), result)]
    while pending:
        nodes, siblings = pending.pop()
        for node in nodes:
            below: list[dict[str, Any]] = []
            is_repeat = node in made
            if is_repeat:
                fields = made[node] | {"because": below}
            else:
                fields = made[node] = _fields(node, below)
            siblings.append(fields)
            count += 1
            because = node.because
            if because and is_repeat and count > MAX_NODES:
                fields["repeated"] = True
            elif because:
                pending.append((nodes, siblings))
                pending.append((iter(because), below))
                break
    return result[0]


def _fields(node: Any, below: list[dict[str, Any]]) -> dict[str, Any]:
    wording: Wording = node.wording
    holds, kind, goal, template = node.holds, node.kind, node.goal, node.template
    written = wording.goal(goal)
    if not holds or kind == "absent" or (template is None and node.values):
        text = node.text
    elif template is None and wording.reads_as_written(goal, written):
        text = written
    else:
        text = wording.sentence(goal, template, node.values)
    fields = {
        "holds": holds,
        "kind": kind,
        "goal": written,
        "text": text,
        "source": node.source,
        "because": below,
    }
    if node.note:
        fields["note"] = node.note
    for name in node.json_extras:
        fields[name] = getattr(node, name)
    return fields
