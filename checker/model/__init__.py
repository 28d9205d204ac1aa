"""What every later stage talks about: graphs, diagrams, places and findings."""
