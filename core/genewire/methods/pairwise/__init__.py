"""Methods that judge each pair of genes on its own."""
