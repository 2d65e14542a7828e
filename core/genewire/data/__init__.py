"""From a file to a matrix that is ready to analyse."""
