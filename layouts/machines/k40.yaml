title: K40 Whisperer
note: Run Vector Engrave (blue) before Vector Cut (red).
raster_note: Run Raster Engrave first, since it alone takes the filled areas.
bed: 325x220
cut_colour: "#ff0000"
score_colour: "#0000ff"
stroke: 0.025mm
