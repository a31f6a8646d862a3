"""What the drawings share: the canvas, its layout, labels and colours."""
