"""Accuracy on known networks: every method of ours, beside the peers."""
