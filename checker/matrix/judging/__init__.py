"""What the constraints share: bans, scopes, and the search for chains and cycles."""
