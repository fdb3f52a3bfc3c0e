"""The middle pane: one fighter's numbers and figure."""
