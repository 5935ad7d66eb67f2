"""The colours that all games' pictures share."""

TABLE, PANEL, RAISED, EDGE = "#151b24", "#202936", "#2c384a", "#46556b"
LIGHT, MUTED, INK, PAPER = "#eef1f5", "#a3b0c2", "#23201b", "#f3ead6"
GOLD, RED, GREEN = "#ffd24a", "#e5534b", "#5fbf77"
SIDE_COLOURS = ("#5aa2f0", "#f0785a", "#6cc98a", "#c58af0", "#4fd0cf", "#f08ab8", "#c2c95a", "#c9a37e")
