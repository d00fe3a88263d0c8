"""The release number, which stored results carry."""

__version__ = "1.2.0"
