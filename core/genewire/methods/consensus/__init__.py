"""Several families of methods, combined within each resample."""
