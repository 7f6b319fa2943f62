"""Vehicles, the best known first. Armour is hull/turret, and MG is bow/coaxial/AA."""
# ruff: noqa: E501 - a row of the chart is one line

from bot.rules.cells import write_cell
from bot.rules.duel.sheet.rows import SHEET
from bot.rules.sheet import Row, read_library

_CHART = """
Unit                 | Nation  | Gun             | ROF     | Mount | B#          | Front | Side, rear   | Size | MG     | CS | OT  | Smoke dispenser        | Ammunition
Panther G            | German  | 75LL            | 1       | ST    |             | 18/14 | 6/6          | -1   | 3/5/2  | 6  |     | sN7 (Jul 44), sN8 (45) | none
Tiger I              | German  | 88L             | 1       | ST    |             | 11/14 | 8/8          | -1   | 3/5/-  | 6  |     | sD7                    | A6 (42), A5 (43), A4 (44), A0 (45)
PzKpfw IVH           | German  | 75L             | 1       | T     |             | 8/6   | 3/4          | 0    | 3/5/-  | 6  |     | sD5                    | A5 (42), A4 (43), A3 (44), A0 (45), S8
StuG IIIG            | German  | 75L             | 1       | NT    |             | 8/8   | 3/3          | +1   | -/-/2  | 4  |     | sD7                    | A6 (42), A5 (43), A4 (44), A0 (45), S8
JgdPz 38(t)          | German  | 75L             | 0       | NT    |             | 14/14 | 3/3          | +1   | -/-/1  | 4  |     |                        | A4 (44), A0 (45), HE7
PSW 234/2            | German  | 50L             | 2       | ST    |             | 4/4   | 1/1          | 0    | -/5/-  | 4  |     | sD7                    | A5 (43), A4 (44), A0 (45)
SPW 251/1            | German  | AAMG            | 1       | NT    |             | 1/1   | 1/1          | +1   | -/-/3  | 5  | yes |                        | none
M5A1                 | U.S.    | 37LL            | 1       | ST    |             | 6/6   | 3/4          | +1   | 2/4/2  | 4  |     |                        | C7
M4                   | U.S.    | 75              | 1 white | T     |             | 8/8   | 4/6          | -1   | 2/4/4  | 5r |     | sM5 (44)               | S5 (Jun 44), WP7 (Jun 44)
M4A1                 | U.S.    | 75              | 1 white | T     |             | 11/8  | 4/6          | -1   | 2/4/4  | 5r |     | sM5 (44)               | S5 (Jun 44), WP7 (Jun 44)
M4A3(75)W            | U.S.    | 75              | 1 white | T     |             | 11/8  | 4/6          | -1   | 2/4/4  | 6  |     | sM8                    | S5, WP7
M4A3(76)W            | U.S.    | 76L             | 1       | T     |             | 11/8  | 4/6          | -1   | 2/4/4  | 6  |     | sM8                    | A4 (Aug 44), A5 (45), S5 (45)
M10                  | U.S.    | 76L             | 2       | ST    |             | 8/8   | 3/3          | 0    | -/-/4  | 7  | yes | sP5                    | A5 (Aug 44), A6 (45), S5 (45)
M18                  | U.S.    | 76L             | 2       | T     |             | 3/3   | 1/1          | +1   | -/-/4  | 6  | yes | sP5                    | A5 (44), A6 (45), S5 (45)
M3A1 halftrack       | U.S.    | AAMG 12.7       | 2       | NT    |             | 0/1   | 0/0          | +1   | -/-/6  | 5  | yes |                        | none
T-34 M43             | Russian | 76L             | 1       | RST   |             | 11/11 | 6/6          | 0    | 2/4/-  | 5  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
T-34/85              | Russian | 85L             | 1       | T     |             | 11/11 | 6/8          | 0    | 2/4/-  | 6  |     | sD6                    | A5 (44), A6 (45)
Cromwell IV          | British | 75              | 1       | T     |             | 6/8   | 4/6          | 0    | 2/4/-  | 5  |     | sD7                    | S8, WP6
Firefly              | British | 76LL            | 1       | T     |             | 8/8   | 4/6          | -1   | -/4/-  | 5r |     | sM8                    | D5 (Sep 44), D6 (45), HE7
Truck                | none    | none            | 0       | NT    |             | none  | none         | 0    | none   | 6  |     |                        | none
PzKpfw IB            | German  | CMG             | 1       | 1MT   | B11         | 1/1   | 1/1          | +1   | -/6/-  | 2  |     | sD6                    | none
PzKpfw IIA           | German  | 20L (4)         | 2       | RST   | B11         | 1/1   | 1/1          | +1   | -/5/-  | 3  |     | sD6                    | none
PzKpfw IIF           | German  | 20L (4)         | 2       | RST   | B11         | 3/3   | 1/1          | +1   | -/5/-  | 3  |     | sD7                    | none
PzKpfw 35(t)         | German  | 37              | 1       | ST    |             | 3/3   | 1/1          | +1   | 4/4/-  | 4  |     | sD5                    | none
PzKpfw 38(t)A        | German  | 37L             | 1       | ST    |             | 3/3   | 1/1          | +1   | 4/4/-  | 4  |     | sD6                    | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PzKpfw 38(t)E        | German  | 37L             | 1       | ST    |             | 4/4   | 2/3          | +1   | 4/4/-  | 4  |     | sD7                    | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PzKpfw IIIF          | German  | 37L             | 2       | T     | B11         | 3/2   | 3/4          | 0    | 3/8/-  | 5  |     | sD7                    | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PzKpfw IIIG          | German  | 50              | 2       | T     |             | 3/4   | 3/4          | 0    | 3/5/-  | 5  |     | sD7                    | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PzKpfw IIIH          | German  | 50              | 2       | T     |             | 6/4   | 3/4          | 0    | 3/5/-  | 6  |     | sD7                    | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PzKpfw IIIJ          | German  | 50L             | 2       | T     |             | 6/6   | 3/4          | 0    | 3/5/-  | 6  |     | sD7                    | A6 (42), A5 (43), A4 (44), A0 (45)
PzKpfw IIIL          | German  | 50L             | 2       | T     |             | 6/8   | 3/4          | 0    | 3/5/-  | 5  |     | sD7                    | A6 (42), A5 (43), A4 (44), A0 (45)
PzKpfw IIIN          | German  | 75* no AP       | 1       | T     |             | 6/6   | 3/4          | 0    | 3/5/-  | 5  |     | sD7                    | H9, S9
PzKpfw IVD           | German  | 75*             | 1       | T     |             | 3/3   | 2/3          | 0    | 3/5/-  | 5  |     | sD7                    | H6, AP7, S9
PzKpfw IVE           | German  | 75*             | 1       | T     |             | 6/4   | 3/3          | 0    | 3/5/-  | 6  |     | sD7                    | H6, AP7, S9
PzKpfw IVF1          | German  | 75*             | 1       | T     |             | 6/6   | 3/4          | 0    | 3/5/-  | 6  |     | sD7                    | H6, AP7, S9
PzKpfw IVF2          | German  | 75L             | 1       | T     |             | 6/6   | 3/4          | 0    | 3/5/-  | 6  |     | sD6                    | A5 (42), A4 (43), A3 (44), A0 (45), S8
PzKpfw IVJ           | German  | 75L             | 1       | ST    |             | 8/6   | 3/4          | 0    | 3/5/2  | 6  |     | sN9                    | A3 (44), A0 (45), S8
Panther D            | German  | 75LL            | 1       | ST    |             | 18/14 | 6/6          | -1   | 1/5/-  | 5r |     | sD5                    | none
Tiger II             | German  | 88LL            | 1       | ST    |             | 26/18 | 8/11         | -2   | 3/5/2  | 6  |     | sN9                    | none
StuG IIIB            | German  | 75*             | 1       | NT    |             | 6/6   | 3/3          | +1   | none   | 4  |     | sD7                    | H6, AP7, S9
StuH 42              | German  | 105 no AP       | 0       | NT    |             | 8/8   | 3/3          | +1   | -/-/2  | 4  |     | sD7                    | H9, S9
PzJg I               | German  | 47L             | 2       | NT    |             | 1/1   | 1/1 rear 1/- | +1   | none   | 3  | yes |                        | A5 (41), A6 (42), A5 (43), A4 (44), A0 (45), HE7
Marder II            | German  | 75L             | 1       | NT    |             | 3/2   | 1/0 rear 1/- | 0    | none   | 4r | yes |                        | A6 (42), A5 (43), A4 (44), A0 (45), HE7, S7
Marder III(t)H       | German  | 75L             | 1       | NT    | B11 circled | 4/3   | 1/1 rear 1/- | 0    | 4/-/-  | 4r | yes | sD6                    | A6 (42), A5 (43), A4 (44), A0 (45), HE7, S7
JgdPz IV             | German  | 75L             | 1       | NT    |             | 11/11 | 3/4          | +1   | 1/-/-  | 4  |     | sN7 (44)               | A4 (44), A0 (45), HE7, S7
JgdPz V              | German  | 88LL            | 1       | NT    |             | 18/18 | 6/6          | 0    | 3/-/-  | 6  |     | sN9                    | HE7
SPW 250/1            | German  | AAMG            | 1       | NT    |             | 1/1   | 1/1          | +1   | -/-/3  | 4  | yes |                        | none
SPW 251/10           | German  | 37L             | 3       | NT    |             | 1/1   | 1/1          | +1   | -/-/3  | 4  | yes |                        | A4 (41), A5 (42), A4 (43), A3 (44), A0 (45)
PSW 222              | German  | 20L (4)         | 2       | ST    | B11         | 1/1   | 1/1          | +1   | -/5/-  | 3  | yes | sD6                    | none
PSW 231 (8 rad)      | German  | 20L (4)         | 2       | ST    | B11         | 2/1   | 1/1          | 0    | -/5/-  | 4  |     | sD6                    | none
Opel Blitz           | German  | none            | 0       | NT    |             | none  | none         | 0    | none   | 6  |     |                        | none
T-60 M40             | Russian | 20LL (4)        | 1       | 1MT   |             | 3/2   | 2/1          | +1   | -/2/-  | 2  |     |                        | none
T-70                 | Russian | 45L             | 0       | 1MT   |             | 6/6   | 4/4          | +1   | -/2/-  | 2  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
T-26 M33             | Russian | 45L             | 1       | RST   | B11         | 1/2   | 1/1          | 0    | none   | 3  |     |                        | none
T-26 M37/39          | Russian | 45L             | 1       | RST   | B11         | 3/3   | 1/2          | 0    | -/4/-  | 3  |     |                        | none
BT-5 M34             | Russian | 45L             | 1       | RST   | B11         | 2/1   | 1/1          | 0    | -/4/-  | 3  |     |                        | none
BT-7 M37             | Russian | 45L             | 1       | RST   | B11         | 2/1   | 1/2          | 0    | -/4/-  | 3  |     |                        | none
T-28 M34             | Russian | 76*             | 0       | ST    |             | 3/3   | 2/3          | -1   | 4/2/2  | 5  |     |                        | S8
T-34 M40             | Russian | 76              | 0       | RST   |             | 11/8  | 6/6          | 0    | 2/4/-  | 5  |     |                        | none
T-34 M41             | Russian | 76L             | 0       | RST   |             | 11/8  | 6/6          | 0    | 2/4/-  | 5  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
KV-1 M39/40          | Russian | 76              | 0       | RST   |             | 8/11  | 8/8          | -1   | 2/4/-  | 6  |     |                        | none
KV-1E                | Russian | 76              | 0       | RST   |             | 11/11 | 8/11         | -1   | 2/4/-  | 6  |     |                        | none
KV-1 M41             | Russian | 76L             | 0       | RST   |             | 11/11 | 8/11         | -1   | 2/4/-  | 6  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
KV-1S                | Russian | 76L             | 1       | T     |             | 8/8   | 6/8          | 0    | 2/4/-  | 6  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
KV-2                 | Russian | 152* no IF      | 0       | NT    |             | 8/11  | 8/8          | -2   | 2/4/-  | 7  |     |                        | AP9
IS-2                 | Russian | 122L no IF      | 0       | ST    | B11 circled | 14/18 | 11/11        | 0    | 1/4/-  | 6  |     |                        | none
SU-76M               | Russian | 76L             | 2       | NT    |             | 4/3   | 1/1          | +1   | none   | 4r | yes |                        | A5 (43), A6 (44), A7 (45)
SU-85                | Russian | 85L             | 1       | NT    |             | 11/11 | 6/6          | 0    | none   | 5  |     |                        | A5 (43), A6 (44), A7 (45), HE7, S7
SU-122               | Russian | 122 no AP no IF | 0       | NT    |             | 11/8  | 6/6          | 0    | none   | 5  |     |                        | H9, S8
ISU-152              | Russian | 152 no IF       | 0       | NT    | B10 circled | 14/11 | 11/11        | -1   | none   | 6  |     |                        | none
BA-20                | Russian | CMG             | 1       | 1MT   |             | 0/0   | 0/0          | +1   | -/4/-  | 3  |     |                        | none
BA-6                 | Russian | 45L             | 1       | RST   | B11         | 1/2   | 0/1          | 0    | 2/4/-  | 4  |     |                        | A4 (42), A5 (43), A6 (44), A7 (45)
M3A1 light tank      | U.S.    | 37LL            | 1       | ST    |             | 4/4   | 3/4          | +1   | 2/4/2  | 4  |     |                        | C7
M24                  | U.S.    | 75              | 1 white | T     |             | 6/6   | 3/4          | 0    | 2/4/4  | 5  |     | sM8                    | S5, WP7
M4A3E2               | U.S.    | 75              | 1 white | T     |             | 18/18 | 8/11         | -1   | 2/4/4  | 6  |     | sM8                    | S5, WP7
M4(105)              | U.S.    | 105 no AP       | 0       | ST    |             | 11/8  | 4/6          | -1   | 2/4/4  | 6  |     | sM8                    | H9, S7, WP9
M36                  | U.S.    | 90L             | 2       | T     |             | 8/8   | 3/3          | 0    | -/-/4  | 7  | yes | sP5                    | A5 (45)
M8 armored car       | U.S.    | 37LL            | 2       | ST    |             | 2/2   | 1/2          | +1   | -/4/4  | 4  | yes | sP5                    | C7
M3 halftrack         | U.S.    | AAMG            | 1       | NT    |             | 0/1   | 0/0          | +1   | -/-/4  | 5  | yes |                        | none
Mark VIB             | British | CMG             | 1       | ST    |             | 1/1   | 1/1          | +1   | -/10/- | 3  |     | sD6                    | none
A13 Mk II            | British | 40L no HE       | 2       | T     |             | 3/3   | 2/3          | 0    | -/4/-  | 4r |     | sD6                    | none
Crusader II          | British | 40L no HE       | 2       | T     |             | 4/6   | 3/4          | +1   | -/4/-  | 4r |     | sM8                    | none
Stuart I(a)          | British | 37LL no HE      | 1       | ST    |             | 4/4   | 3/4          | 0    | 2/4/2  | 4  |     | sD5                    | none
Sherman V(a)         | British | 75              | 1 white | T     |             | 8/8   | 4/6          | -1   | 2/4/-  | 5r |     | sD6                    | S8, WP6 (Jun 44)
Matilda II           | British | 40L no HE       | 2       | T     |             | 11/8  | 8/8          | 0    | -/4/-  | 5  |     | sD6                    | none
Valentine II         | British | 40L no HE       | 1       | ST    |             | 6/8   | 6/6          | +1   | -/4/-  | 4  |     | sM8                    | none
Churchill IV         | British | 57L no HE       | 2       | T     | B11         | 11/8  | 8/8          | -1   | 2/4/-  | 7  |     | sD6 (44)               | HE7 (Feb 43), HE8 (44), D6 (Jun 44), D7 (45)
Churchill VII        | British | 75              | 1       | T     |             | 14/14 | 11/11        | -1   | 2/4/-  | 7  |     | sD7                    | S8, WP6
Daimler armoured car | British | 40L no HE       | 1       | ST    |             | 2/2   | 1/2          | +1   | -/4/-  | 3  |     | sD6                    | none
Carrier A            | British | BMG             | 1       | NT    |             | 0/0   | 0/0          | +2   | 2/-/-  | 3  | yes | sD5 (44)               | none
"""
_CARRIERS = (
    *("SPW 250/1", "SPW 251/1", "SPW 251/10", "Opel Blitz"),
    *("M3 halftrack", "M3A1 halftrack", "Carrier A", "Truck"),
)
_RESTRICTED_AAMG = ("StuG IIIG", "StuH 42")


def _other_cells(name: str) -> Row:
    return {
        "Type": "vehicle",
        "Restricted AAMG": write_cell(name in _RESTRICTED_AAMG),
        "Takes Passengers": write_cell(name in _CARRIERS),
    }


VEHICLES = read_library(SHEET, _CHART, _other_cells)
