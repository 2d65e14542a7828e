"""The bootstrap and the shuffles, in chunks, and what is counted from them."""
