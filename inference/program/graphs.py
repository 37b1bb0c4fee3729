"""Cycles in a directed graph, found without recursion."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set


def components(
    roots: Iterable[int], successors: Callable[[int], Iterable[int]]
) -> Iterator[list[int]]:
    """Yield the strongly connected components that `roots` reach, each after those it reaches."""
    places: dict[int, int] = {}  # on `open_nodes`; -1 once a node's component is known
    open_nodes: list[int] = []
    starts: list[int] = []
    path: list[tuple[int | None, Iterator[int]]] = [(None, iter(roots))]
    while path:
        node, remaining = path[-1]
        following = next(remaining, None)
        if following is None:
            path.pop()
            if node is not None and starts[-1] == places[node]:
                members = open_nodes[starts.pop() :]
                del open_nodes[-len(members) :]
                places.update(dict.fromkeys(members, -1))
                yield members
        elif following not in places:
            places[following] = len(open_nodes)
            starts.append(len(open_nodes))
            open_nodes.append(following)
            path.append((following, iter(successors(following))))
        elif places[following] >= 0:
            while starts[-1] > places[following]:
                starts.pop()


def on_cycles(graph: Mapping[int, Set[int]]) -> set[int]:
    """Return the nodes that can reach themselves."""
    return {
        node
        for members in components(graph, graph.__getitem__)
        for node in members
        if len(members) > 1 or node in graph[node]
    }
