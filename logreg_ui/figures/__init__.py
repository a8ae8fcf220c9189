"""Arrays in, plotly figure out. Figures are plain dicts: validating them would cost a frame."""
