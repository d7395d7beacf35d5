"""Puzzles as a browser shows them. The web app and the play page both draw from these."""
