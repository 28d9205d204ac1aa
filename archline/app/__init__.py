"""What archline does, as typed operations. Every front end only adapts these."""
