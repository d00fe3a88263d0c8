"""The Four Packs engine that keeps real piles, and what each move costs."""
