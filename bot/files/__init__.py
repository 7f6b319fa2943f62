"""Files: spreadsheets, JSON and army lists in; exports out."""
