"""The small integers that the kernel switches on. Each enum stands again in a `.pxd`."""
