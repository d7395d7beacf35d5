"""The dom grid, solved by the kite-ring method. docs/internals/kite-rings.md explains it."""
