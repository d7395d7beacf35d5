"""The web app: a local server for the page in static/. docs/reference/web.md is the manual."""
