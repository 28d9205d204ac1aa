name: tides
resolution: workspace
