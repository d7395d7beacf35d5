title: Kanoodle
source: Kanoodle, by Educational Insights
board: 5x11
beads: true
pieces: kanoodle
