"""Setting a project or a clone up: its first diagram and rules, hooks and instructions."""
