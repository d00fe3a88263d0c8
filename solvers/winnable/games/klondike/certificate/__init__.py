"""Proofs of loss that the checker can follow, and reasons that a player can.

This is an ordering search of its own. It uses only the lemmas of `docs/certificates-klondike.md`, so that the verdict
engine is free to use others. The two share only the keeping of their clauses.
"""
