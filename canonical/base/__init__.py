"""What every layer is built from: errors, wording, files, text and validation."""
