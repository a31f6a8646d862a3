"""An enhancer's state says where it is active. A run's sets of enhancers are unions of states."""

STATES = ("case", "control", "both", "neither")
ENHANCER_SETS = {
    "specific": ["case"],
    "active": ["case", "both"],
    "control": ["control"],
    "control_active": ["control", "both"],
    "putative": list(STATES),
}
