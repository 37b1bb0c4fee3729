"""Memory for the search's large tables."""

import mmap
import sys
from contextlib import suppress


def zeroed(size: int) -> memoryview:
    """Return so many zero bytes, on huge pages if there are any, as tables are read at random."""
    try:
        if sys.platform != "linux":
            return memoryview(mmap.mmap(-1, size))
        pages = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
    except OSError as error:
        raise MemoryError from error
    with suppress(OSError):
        pages.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(pages)
