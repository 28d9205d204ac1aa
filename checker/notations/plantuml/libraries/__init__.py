"""Libraries of macros that are known without being fetched. `known` tries a line against each."""
