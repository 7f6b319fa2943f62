"""Files: spreadsheets, JSON and army lists in; exports out.

It may import `bot.table` and `bot.rules`, since an export is made of their documents, and never
Discord. Each part may import only those above it.

    limits, text, log_export            how much is read; bytes to text; a log out
    containers, entries, verify         zip, XML and JSON; what every reader makes; a log checked
    selections, by_name, roster_json    BattleScribe's profiles; library names; our own JSON
    army_list, catalogue, spreadsheets  a list; a data file; CSV, TSV and XLSX
    listing, reading                    VASL's counters; any roster file
    importing, exporting, libraries     on to a table; off it; into a server's libraries
"""
