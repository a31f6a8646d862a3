"""Okabe and Ito's palette, whose colours colour-blind readers can tell apart."""

BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, YELLOW, BLACK = COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#F0E442", "#000000"),
)
GREY = "#B4BDC7"
