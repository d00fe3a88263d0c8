"""Batches of deals: running, storing and summing them up."""
