"""`python -m winnable`."""

from winnable.cli import main

main()
