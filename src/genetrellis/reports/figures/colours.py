"""Okabe and Ito's palette, whose colours colour-blind readers can tell apart."""

BLUE, ORANGE, GREEN, VERMILION, SKY, PURPLE, YELLOW, BLACK = COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#D55E00", "#56B4E9", "#CC79A7", "#F0E442", "#000000"),
)
GREY = "#B4BDC7"
SLATE = "#4A5560"

ROLE_COLOURS = {"seeds": ORANGE, "candidates": SKY}
"""The same in the reports' networks and in Neo4j Browser."""
