"""`design`: the search for a puzzle that meets a goal. See docs/reference/design.md.

A *space* holds the *candidates*, which differ in their pieces or their labels. A *referee* gives
each candidate a *score* by searching its members, and a single puzzle is its own one member.
"""
