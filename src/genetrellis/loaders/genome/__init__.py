"""Files of positions, signal, sequences and motifs."""
