"""The play page: one HTML file. The web app serves the game in static/ too."""
