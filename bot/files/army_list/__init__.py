"""BattleScribe and New Recruit lists, as units of the firefight.

Each part may import only those above it, `limits`, `entries`, `selections`, and the firefight's
`units` and `sheet`.

    tree              the XML or JSON, as selections
    models, gear      who is in a unit; what is listed beside them
    arming            who carries what
    units             a whole list
"""

from bot.files.army_list.tree import from_json as from_json
from bot.files.army_list.tree import from_xml as from_xml
from bot.files.army_list.units import read as read
