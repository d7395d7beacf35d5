"""Other ways to type a puzzle, each rewritten into the clean form.

The rewriting is from nodes to nodes, so the loader's messages still name the user's lines.
"""
