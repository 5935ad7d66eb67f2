"""`wartable tune`: a search over content figures for a target."""
