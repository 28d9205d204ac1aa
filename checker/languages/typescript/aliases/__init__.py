"""The aliases that bundlers, frameworks and import maps define."""
