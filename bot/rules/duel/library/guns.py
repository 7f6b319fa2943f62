"""Guns. A greatest range of 100 hexes or more is left out, except a mortar's.

The PaK 35/36 lacks its HEAT, which has a range of 9 that a round here cannot have.
"""
# ruff: noqa: E501 - a row of the chart is one line

from bot.rules.duel.sheet.rows import SHEET
from bot.rules.sheet import Row, read_library

_CHART = """
Unit                 | Nation  | Gun               | ROF | Mount | B# | Size | Gunshield | Ammunition
PaK 40               | German  | 75L               | 2   | NT    |    | +1   | yes       | A5 (42), A4 (43), A3 (44), A0 (45), S7
PaK 38               | German  | 50L [0-75]        | 3   | NT    |    | +1   | yes       | A5 (41), A6 (42), A5 (43), A4 (44), A0 (45)
2cm FlaK             | German  | 20L (6)           | 3   | T     |    | +1   | no        | none
German 81mm mortar   | German  | 81* MTR [2-60]    | 3   | NT    |    | +1   | no        | S8
German 120mm mortar  | German  | 120* MTR [12-151] | 2   | NT    |    | +1   | no        | S8
U.S. 37mm AT Gun     | U.S.    | 37LL              | 2   | NT    |    | +1   | yes       | C7 (Aug 42)
U.S. 81mm mortar     | U.S.    | 81* MTR [3-75]    | 3   | NT    |    | +1   | no        | WP8
57mm PTP obr. 43     | Russian | 57LL              | 3   | NT    |    | +1   | yes       | A4 (43), A5 (44), A6 (45)
Russian 82mm mortar  | Russian | 82* MTR [3-78]    | 3   | NT    |    | +1   | no        | S8
Russian 120mm mortar | Russian | 120* MTR [12-151] | 2   | NT    |    | +1   | no        | S8
British 76mm mortar  | British | 76* MTR [6-36]    | 2   | NT    |    | +1   | no        | S8 (41), WP7
3.7cm PaK 35/36      | German  | 37L               | 3   | NT    |    | +1   | yes       | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
8.8cm PaK 43         | German  | 88LL              | 2   | T     |    | 0    | yes       | none
7.5cm leIG 18        | German  | 75* no AP         | 2   | NT    |    | +1   | yes       | H7
15cm sIG 33          | German  | 150* no AP        | 0   | NT    |    | -1   | yes       | H7, S8
10.5cm leFH 18       | German  | 105               | 1   | NT    |    | 0    | no        | H6, S8
8.8cm FlaK 18        | German  | 88L               | 2   | T     |    | -1   | no        | A5 (42), A4 (43), A3 (44), A0 (45)
45mm PTP obr. 32     | Russian | 45L               | 3   | NT    |    | +1   | yes       | A4 (42), A5 (43), A6 (44), A7 (45)
45mm PTP obr. 42     | Russian | 45LL              | 3   | NT    |    | +1   | yes       | A4 (42), A5 (43), A6 (44), A7 (45)
76.2mm PP obr. 27    | Russian | 76*               | 2   | NT    |    | +1   | yes       | H6, S8
76.2mm P obr. 39     | Russian | 76L               | 2   | NT    |    | 0    | no        | A4 (42), A5 (43), A6 (44), A7 (45), S8
37mm ZP obr. 39      | Russian | 37L (8)           | 3   | T     |    | 0    | no        | none
U.S. 57mm AT Gun     | U.S.    | 57L no HE         | 3   | NT    |    | +1   | yes       | HE7 (Jun 44), D4 (Jun 44)
U.S. 3-in. AT Gun    | U.S.    | 76L               | 1   | NT    |    | 0    | yes       | A4 (44), A5 (45), S6 (45)
U.S. 105mm howitzer  | U.S.    | 105 no AP         | 1   | NT    |    | 0    | no        | H6, S7, WP8
OQF 2-Pounder        | British | 40L no HE         | 3   | T     |    | +1   | yes       | none
OQF 6-Pounder        | British | 57L no HE         | 3   | NT    |    | +1   | yes       | HE7 (Feb 43), HE8 (44), D6 (Jun 44), D7 (45)
OQF 17-Pounder       | British | 76LL no HE        | 2   | NT    |    | 0    | yes       | HE8 (Jun 44), D5 (Sep 44), D6 (45)
OQF 25-Pounder       | British | 88                | 1   | ST    |    | 0    | no        | S8
"""


def _other_cells(name: str) -> Row:
    return {"Type": "gun", "Gun crew": "2-2-7 crew" if name.startswith("U.S.") else "2-2-8"}


GUNS = read_library(SHEET, _CHART, _other_cells)
