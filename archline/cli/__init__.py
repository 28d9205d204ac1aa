"""The command line. Installed scripts name `archline.cli:main`."""

from archline.cli.entry import main

__all__ = ["main"]
