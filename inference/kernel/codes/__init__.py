"""The small integers that the kernel switches on. Each class stands again in a `.pxd`, as an enum.

They are no IntEnums, which take a tenth of start-up to make and are slower to read.
"""
