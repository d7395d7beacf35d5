"""The dom grid, solved by the kite-ring method. docs/kite-rings.md explains it."""
