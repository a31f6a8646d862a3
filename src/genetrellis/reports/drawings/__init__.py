"""The functions that draw figures. Every public function here takes a canvas and then plain data.

A function with a parameter `label` names chosen genes, and one with `sets` draws chosen gene sets.
"""
