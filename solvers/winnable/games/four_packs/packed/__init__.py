"""The verdict engine of Four Packs, which stores links between cards and not piles."""
