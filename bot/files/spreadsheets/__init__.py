"""CSV, TSV and XLSX: their cells, their header, and their rows as units.

It may import `limits`, `containers`, `entries` and `by_name`.
"""
