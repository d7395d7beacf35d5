"""The exact-cover kernels, which know no geometry. A `_loop` file is a kernel's compiled part."""
