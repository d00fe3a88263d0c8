"""The search over lines of play, depth first. It is exact under every rule, with the real stock."""
