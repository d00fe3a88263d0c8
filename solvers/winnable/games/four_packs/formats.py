"""The formats in which other programs write Four Packs deals: we know of none."""

FORMATS = ()
