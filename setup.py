"""Compile every module that has a .pxd beside it, if this machine has a C compiler.

The kernels' constants are written once, as classes in the modules named `constants`. Their C enums
are generated under build/include, where Cython finds them as if they lay beside those modules.

HORNBOOK_CHECKED=1 turns bounds checks on. Cython does not rebuild for a changed directive, so
such a build needs a fresh copy of the tree. With CYTHON_CACHE_DIR set, builds share the C that they
make from the same sources.
"""

import ast
import os
import sys
import sysconfig
import tempfile
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

PACKAGES = ["hornbook", "repl", "chess_expert", "inference", "kb"]
CHECKED = os.environ.get("HORNBOOK_CHECKED") == "1"
SHARED = "kb._cython"  # Cython's support for typed arrays, built once instead of into each module
INCLUDE = Path("build/include")
DIRECTIVES = {
    "always_allow_keywords": False,
    "annotation_typing": False,
    "auto_pickle": False,
    "binding": False,
    "boundscheck": CHECKED,
    "cdivision": True,
    "infer_types": True,
    "initializedcheck": CHECKED,
    "language_level": 3,
    "wraparound": False,
}
if sys.platform == "win32":
    FLAGS = ["/FIintrin.h", "/D__builtin_ctzll=_tzcnt_u64", "/D__builtin_prefetch=__noop"]
else:
    FLAGS = ["-O1" if CHECKED else "-O3", "-g0", "-fwrapv"]
    if sysconfig.get_platform().endswith("x86_64"):
        FLAGS.append("-mpopcnt")  # for the chess evaluation; processors have had it since 2008
# The modules that every inference passes through. Their steps are short, their loops copy two or
# three cells, and unaligned the instruction loop's speed swings by a fifth with its address.
# With GCC these flags save about a seventh of the time of the programs in benchmarks/.
HOT = {
    Path(f"inference/kernel/{name}.pxd")
    for name in (
        "area",
        "clauses/selection",
        "dispatch",
        "instruction_loop",
        "machine",
        "proof_steps",
        "relations/joins",
        "relations/storage",
        "tabling/resolution",
        "tabling/table_store",
    )
}
HOT_FLAGS = [
    "--param=max-inline-insns-auto=400",
    "-fno-tree-vectorize",
    "-falign-jumps=32",
    "-falign-loops=32",
]
IS_TUNED = not CHECKED and sys.platform != "win32"


def kernels() -> list[Extension]:
    """Return the modules to compile. A .pxd with no module holds only declarations."""
    return [
        Extension(
            ".".join(declarations.with_suffix("").parts),
            [str(declarations.with_suffix(".py"))],
            extra_compile_args=FLAGS + HOT_FLAGS if IS_TUNED and declarations in HOT else FLAGS,
        )
        for package in PACKAGES
        for declarations in sorted(Path(package).rglob("*.pxd"))
        if declarations.with_suffix(".py").exists()
    ]


def enums_of(module: Path) -> str:
    """Return a C enum for each class of a module."""
    text = f"# Generated from {module.as_posix()} by setup.py.\n"
    for node in ast.parse(module.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.ClassDef):
            text += f"\ncdef enum {node.name}:\n"
            for member in node.body:
                if isinstance(member, ast.Assign):
                    name, value = ast.unparse(member.targets[0]), ast.literal_eval(member.value)
                    text += f"    {name} = {value}\n"
    return text


def generate_enums() -> None:
    """Write the .pxd of each module of constants. One that is unchanged keeps its time stamp."""
    for module in (path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if "constants" in module.with_suffix("").parts and module.stem != "__init__":
            target, text = INCLUDE / module.with_suffix(".pxd"), enums_of(module)
            if not target.exists() or target.read_text(encoding="utf-8") != text:
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_text(text, encoding="utf-8")


class BuildKernels(build_ext):
    """Builds all kernels, or none where no C compiler works. Any other failure is fatal."""

    def build_extensions(self) -> None:
        if self.compiler_works():
            self.translate()
            self.parallel = os.cpu_count()
            super().build_extensions()
        else:
            self.warn("no working C compiler: Hornbook will run interpreted, and far slower")
            self.extensions = []

    def translate(self) -> None:
        """Turn the sources into C. That is slow, so it waits until they are sure to be compiled."""
        generate_enums()
        translated = cythonize(
            self.extensions,
            build_dir="build/c",
            cache="CYTHON_CACHE_DIR" in os.environ,
            compiler_directives=DIRECTIVES,
            force=self.force,
            include_path=[".", str(INCLUDE)],
            shared_utility_qualified_name=SHARED,
        )
        sources = {extension.name: extension.sources for extension in translated}
        for extension in self.extensions:
            extension.sources = sources[extension.name]

    def compiler_works(self) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            probe = Path(folder, "probe.c")
            probe.write_text("#include <Python.h>\n")
            try:
                self.compiler.compile([str(probe)], output_dir=folder)
            except (CCompilerError, ExecError, PlatformError, OSError):
                return False
        return True


shared = Extension(SHARED, ["build/c/_cython.c"], extra_compile_args=FLAGS)
setup(
    packages=[*find_packages(include=[f"{name}*" for name in PACKAGES]), "kb.rules"],
    package_dir={"kb.rules": "rules"},
    package_data={
        "": ["py.typed", "*.bin", "*.json", "*.lark", "templates/*"],
        "kb.rules": ["**/*.pl", "**/*.plt", "**/*.csv"],
    },
    include_package_data=False,
    ext_modules=[*kernels(), shared],
    cmdclass={"build_ext": BuildKernels},
)
