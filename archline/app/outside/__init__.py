"""Other tools and reviewers: running them, and taking in what they say."""
