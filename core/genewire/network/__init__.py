"""The result of an analysis: its tables, features and files."""
