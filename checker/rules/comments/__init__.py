"""Rules about ignore comments. They run after those about the code, which use the comments."""
