"""The release number. It lies in the lowest layer, since reports carry it too."""

VERSION = "0.2.0"
