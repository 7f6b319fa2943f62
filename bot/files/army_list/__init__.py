"""BattleScribe and New Recruit lists, as units of the firefight.

`tree` evens out the file formats and `profiles` the data sets. `models` finds who is in a unit,
`guns` and `wargear` what they carry, and `units` writes that as rows of the firefight's sheet.
"""

from bot.files.army_list.tree import from_json as from_json
from bot.files.army_list.tree import from_xml as from_xml
from bot.files.army_list.units import read as read
