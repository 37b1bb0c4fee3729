"""Lazy exports for a package, so that starting a command imports only what it uses."""

import sys
from collections.abc import Callable, Mapping
from importlib import import_module


def lazy_exports(
    package: str, exports: Mapping[str, str]
) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """Return a package's `__getattr__`, `__dir__` and `__all__`.

    `exports` gives each module's names, with spaces between; its own name stands for the module.
    The package also imports the same names under `TYPE_CHECKING`. Type checkers must not see
    `__getattr__`, or they would accept any misspelt name.
    """
    homes = {name: module for module, names in exports.items() for name in names.split()}

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(homes[name])
        value = module if name == homes[name] else getattr(module, name)
        setattr(sys.modules[package], name, value)
        return value

    return get, lambda: sorted(homes), sorted(homes)
