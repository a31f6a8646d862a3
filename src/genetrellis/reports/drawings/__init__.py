"""The functions that draw figures. Every public function here takes a canvas and then plain data.

The parameters `label`, `label_samples` and `sets` receive the genes, samples and gene sets that the user chooses.
"""
