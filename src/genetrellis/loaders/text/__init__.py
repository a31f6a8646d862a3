"""Files to rows and columns, whatever their separator, encoding and packing."""
