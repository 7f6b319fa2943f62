"""ASL's printed figures, transcribed from the rules. Correct them from the rules, never the code."""
# ruff: noqa: E501 - a row of a chart is one line


def chart(text):
    """{row: {column: cell}}"""
    (_, *columns), *rows = ([c.strip() for c in row.split("|")] for row in text.strip().split("\n"))
    return {name: dict(zip(columns, cells, strict=True)) for name, *cells in rows}


# C3, as black/red, and C4
TO_HIT = chart("""
Range        | 0-6   | 7-12 | 13-18 | 19-24 | 25-30 | 31-36 | 37-42 | 43-48 | 49-54 | 55+
Vehicle      | 10/10 | 9/8  | 8/7   | 7/6   | 6/5   | 6/4   | 5/3   | 4/2   | 3/1   | 2/0
Infantry     | 8/8   | 7/6  | 6/5   | 5/4   | 4/3   | 3/2   | 2/1   | 1/0   | 0/-1  | -1/-2
Area         | 7     | 7    | 8     | 8     | 7     | 7     | 6     | 6     | 5     | 5
*            | 0     | 0    | -1    | -1    | -1    | -1    | -1    | -1    | -1    | -1
L            | 0     | 0    | +1    | +1    | +1    | +1    | +1    | +1    | +1    | +1
LL           | 0     | 0    | +1    | +1    | +2    | +2    | +2    | +2    | +2    | +2
APCR/APDS    | 0     | 0    | -1    | -1    | -2    | -2    | -3    | -3    | -4    | -4
SMOKE        | +2    | +2   | 0     | 0     | 0     | 0     | 0     | 0     | 0     | 0
57mm or less | 0     | 0    | -1    | -1    | -2    | -2    | -3    | -3    | -4    | -4
40mm or less | 0     | 0    | -1    | -1    | -1    | -1    | -1    | -1    | -1    | -1
""")

COLOURS = chart("""
Nation   | Gun   | AFV
German   | black | black
British  | black | black
Japanese | black | black
French   | black | red
Russian  | red   | red
Italian  | red   | red
Finnish  | red   | red
Chinese  | red   | red
minor    | red   | red
""")
US_BLACK_FROM = (1944, 1)

# C5.1, by hexspines
CASE_A = chart("""
Mount | 1  | 2  | 3
T     | +1 | +2 | +3
ST    | +2 | +3 | +4
RST   | +2 | +3 | +4
1MT   | +2 | +3 | +4
NT    | +3 | +4 | +5
""")

# C5.3, with Case B, by MP in LOS
CASE_C = chart("""
Mount      | 3.5+ | 2.5-3 | 0.5-2
stabilized | +3   | +4    | +5
T          | +4   | +5    | +6
ST         | +4   | +5    | +6
NT         | +5   | +6    | +7
""")

# C5
FIRER_BASED = chart("""
When                      | Case                    | DRM
AFPh                      | B                       | +2
AFPh in woods             | B                       | +3
ATR in the AFPh           | C3                      | +2
stabilized, not stopped   | C4                      | +1
pinned                    | D                       | +2
own hex                   | E                       | +2
own hex in woods          | E                       | +4
Intensive Fire            | F                       | +2
Deliberate Immobilization | G                       | +5
captured                  | H                       | +2
unqualified               | H                       | +2
captured, unqualified     | H                       | +4
BU                        | I                       | +1
stun +1                   | Stun                    | +1
CX                        | CX                      | +1
encircled                 | encircled               | +1
overstacked               | overstacked             | +1
spotted                   | spotted                 | +2
bypass turn               | turret turned in Bypass | +1
inexperienced             | inexperienced crew      | +1
""")

# C6.1, by MP in LOS
CASE_J = chart("""
MP    | Case | DRM
3.5+  | J    | +2
1.5-3 | J1   | +3
0.5-1 | J2   | +4
""")

# C6
TARGET_BASED = chart("""
When               | Case | DRM
dash               | J    | +2
FFNAM              | J3   | -1
FFMO               | J4   | -1
concealed          | K    | +2
hazardous movement | O    | -2
""")
CASE_L = {0: 0, 1: -2, 2: -1, 3: 0}
CASE_M = -2
CASE_N = (-1, -2)
CASE_P = {"very large": -2, "large": -1, "average": 0, "small": +1, "very small": +2}
NOT_ON_THE_AREA_TYPE = {"C1", "C2", "C3", "C4", "E", "G", "L", "Q"}

# The Terrain Chart. Woods, building and rubble double Cases A and E.
TERRAIN = chart("""
Terrain         | TEM | Case A
woods           | +1  | 2
hedge           | +1  | 1
wall            | +2  | 1
wooden building | +2  | 2
stone building  | +3  | 2
wooden rubble   | +2  | 2
stone rubble    | +3  | 2
foxhole         | +2  | 1
open ground     | 0   | 1
in brush        | 0   | 1
in grain        | 0   | 1
in orchard      | 0   | 1
marsh           | 0   | 1
olive grove     | +1  | 1
crag            | +1  | 1
graveyard       | +1  | 1
debris          | +1  | 1
bridge          | +1  | 1
shellholes      | +1  | 1
behind a wreck  | +1  | 1
trench          | +2  | 1
bocage          | +2  | 1
roadblock       | +2  | 1
pillbox         | +3  | 1
runway          | -1  | 1
""")
EMPLACED, GUNSHIELD, CREW_EXPOSED = +2, +2, +2

# D3.2, by the coloured die
OWN_HEX_FACING = {"1-2": "rear", "3-4": "side", "5-6": "front"}

# C3.6, by the subsequent dr
IMPROBABLE_HIT = chart("""
dr  | Result       | Aspect
1   | Critical Hit | hull
2   | hit          | turret
3   | hit          | hull
4-6 | miss         | -
""")

# C7.31
AP = chart("""
TK# | Guns
4   | MG
5   | 12.7, 15, ATR
6   | 20L, Russian/Finnish/Japanese ATR
7   | 20LL, 25LL, 37*
8   | 37, 47*, 57*, 70*
9   | 37L, 40, 57, 65*, 76*
10  | 40L, 45L, 47, 75*
11  | 37LL, 45LL, 47L, 50, Australian 88*
12  | 76, 84*, Japanese Year-38 75*
13  | 50L, Grant's 75, Russian/Japanese 76L, British 88, 120*
14  | 75, 105
15  | 57L, 57LL
16  | Russian/Japanese 76LL
17  | 75L, 76L, 80L, 83L, 85L, 150*, 152*
19  | 77L, 200L
20  | 88L, Italian 90L
21  | 90L, 105L, 150, 152, 155
23  | 75LL, 76LL
25  | 122L
27  | 88LL, 100L, 120L
28  | 150L, 155L
32  | 140L
33  | 128L, 170L
""")

# C7.32
APCR = chart("""
TK# | Guns
10  | 37L
12  | 28LL, 45L
13  | 45LL, 47L
14  | 40LL, 50, Russian 76L
17  | 50L
18  | 57LL, Russian 76LL
19  | 85L
20  | 75L, 76L
22  | U.S. 76L
23  | 88L
27  | 90L
""")
APDS = chart("""
TK# | Guns
18  | 57L
25  | 76LL
""")

# C7.33, less the light anti-tank weapons
HEAT = chart("""
TK# | Guns
11  | 57, 65, 94
12  | 70
13  | 75, 76
14  | 100
15  | 105, 114
16  | 95
17  | 122
21  | 150
26  | 37, 40, 47
""")

# C7.34
HE = chart("""
Calibre    | 20+ | 30+ | 40+ | 50+ | 70+ | 80+ | 100+ | 120+ | 150+
armoured   | 3   | 4   | 5   | 6   | 7   | 8   | 10   | 12   | 16
unarmoured | 6   | 8   | 9   | 10  | 12  | 14  | 16   | 18   | 20
""")

# C7.31 to C7.33, by calibre. Up to 15mm a weapon is an MG, and goes by the IFT.
AP_AT_UNARMOURED = {"16-28": 7, "37-57": 8, "65-84": 9, "85-95": 10, "100+": 11}
HEAT_AT_UNARMOURED = 11

# C7.24
RANGE_CHANGES = chart("""
Range              | 0-1 | 2  | 3-6 | 7-12 | 13-18 | 19-24 | 25-30 | 31-36 | 37-42 | 43-48 | 49-54 | 55-60 | 61-66 | 67-72 | 73-78 | 79+
AP, 25mm or less   | +2  | +1 | +1  | 0    | 0     | -1    | -2    | -3    | -4    | -5    | NA    | NA    | NA    | NA    | NA    | NA
AP, 37-57mm        | +1  | +1 | 0   | 0    | 0     | -1    | -2    | -2    | -3    | -4    | -4    | -5    | NA    | NA    | NA    | NA
AP, 65mm or more   | +1  | 0  | 0   | 0    | 0     | -1    | -1    | -2    | -2    | -3    | -3    | -4    | -4    | -5    | -5    | NA
APCR, 57mm or less | +3  | +2 | +1  | 0    | -2    | -4    | -6    | NA    | NA    | NA    | NA    | NA    | NA    | NA    | NA    | NA
APCR, 75mm or more | +3  | +2 | +1  | 0    | -1    | -3    | -4    | -5    | -6    | -7    | NA    | NA    | NA    | NA    | NA    | NA
APDS               | +1  | 0  | 0   | 0    | 0     | 0     | -1    | -2    | -3    | -4    | NA    | NA    | NA    | NA    | NA    | NA
""")

# D1.6
ARMOUR_STEPS = (0, 1, 2, 3, 4, 6, 8, 11, 14, 18, 26)

# C7.7, as hull/turret, and the table for unarmoured vehicles
DESTRUCTION = chart("""
TK DR    | not HE            | HE                | MG         | unarmoured
half     | burns             | burns             | burns      | burns
less     | eliminated        | eliminated        | eliminated | eliminated
equal    | immobilized/Shock | immobilized/Shock | Stun       | immobilized
one more | Possible Shock    | immobilized/Shock | no effect  | no effect
higher   | no effect         | no effect         | no effect  | no effect
""")

# A7.3
IFT = chart("""
FP        | 1    | 2    | 4    | 6    | 8    | 12   | 16   | 20   | 24   | 30   | 36
HE mm     | 20   | 30   | 37   | 50   | 60   | 70   | 80   | 100  | 120  | 150  | 200
0 or less | 1KIA | 2KIA | 2KIA | 3KIA | 3KIA | 3KIA | 4KIA | 4KIA | 5KIA | 6KIA | 7KIA
1         | K/1  | 1KIA | 1KIA | 2KIA | 2KIA | 2KIA | 3KIA | 3KIA | 4KIA | 5KIA | 6KIA
2         | 1MC  | K/1  | K/2  | 1KIA | 1KIA | 1KIA | 2KIA | 2KIA | 3KIA | 4KIA | 5KIA
3         | 1MC  | 1MC  | 2MC  | K/2  | K/2  | K/3  | 1KIA | 1KIA | 2KIA | 3KIA | 4KIA
4         | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC  | K/3  | K/4  | 1KIA | 2KIA | 3KIA
5         | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC  | 4MC  | K/4  | 1KIA | 2KIA
6         | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC  | 4MC  | K/4  | 1KIA
7         | -    | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC  | 4MC  | K/4
8         | -    | -    | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC  | 4MC
9         | -    | -    | -    | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC  | 3MC
10        | -    | -    | -    | -    | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC  | 2MC
11        | -    | -    | -    | -    | -    | -    | PTC  | NMC  | 1MC  | 1MC  | 2MC
12        | -    | -    | -    | -    | -    | -    | -    | PTC  | NMC  | 1MC  | 1MC
13        | -    | -    | -    | -    | -    | -    | -    | -    | PTC  | NMC  | 1MC
14        | -    | -    | -    | -    | -    | -    | -    | -    | -    | PTC  | NMC
15+       | -    | -    | -    | -    | -    | -    | -    | -    | -    | -    | PTC
vehicle   | 3    | 4    | 5    | 6    | 7    | 8    | 9    | 10   | 11   | 12   | 13
""")

# C8.31, by calibre. An MG has its own FP.
AP_FIREPOWER = {"16-36": 1, "37+": 2}
APCR_AND_APDS_FIREPOWER = 1

# D1.8
MG_RANGES = {"BMG": 8, "CMG": 12, "AAMG": 8}

# C8.12
DEPLETION = chart("""
Gun                          | 1941 | 1942 | 1943 | 1944     | 1945
German 50L                   | A5   | A6   | A5   | A4       | -
German 37L, 47L, 50, 88L     | A4   | A5   | A4   | A3       | -
German 75L, 76L              | -    | A5   | A4   | A3       | -
U.S. 76L                     | -    | -    | -    | A4 (Aug) | A5
U.S. 90L                     | -    | -    | -    | -        | A5
Russian 45L, 45LL, 76L, 76LL | -    | A4   | A5   | A6       | A7
Russian 57LL, 85L            | -    | -    | A4   | A5       | A6
British 57L                  | -    | -    | -    | D6 (Jun) | D7
British 76LL                 | -    | -    | -    | D5 (Sep) | D6
""")

# C8.3
HEAT_FROM = {"German": (1942, 5), "U.S.": (1943, 1), "British": (1943, 1), "Russian": (1943, 1)}

# Armour is hull/turret, and MG is bow/coaxial/AA.
COUNTERS = chart("""
Unit             | Gun         | ROF     | Mount | Front | Side, rear | Size | MG    | CS | Top
Panther G        | 75LL        | 1       | ST    | 18/14 | 6/6        | -1   | 3/5/2 | 6  | -
Tiger I          | 88L         | 1       | ST    | 11/14 | 8/8        | -1   | 3/5/- | 6  | -
PzKpfw IVH       | 75L         | 1       | T     | 8/6   | 3/4        | 0    | 3/5/- | 6  | -
StuG IIIG        | 75L         | 1       | NT    | 8/8   | 3/3        | +1   | -/-/2 | 4  | -
JgdPz 38(t)      | 75L         | 0       | NT    | 14/14 | 3/3        | +1   | -/-/1 | 4  | -
M5A1             | 37LL        | 1       | ST    | 6/6   | 3/4        | +1   | 2/4/2 | 4  | -
PSW 234/2        | 50L         | 2       | ST    | 4/4   | 1/1        | 0    | -/5/- | 4  | -
SPW 251/1        | AAMG        | 1       | -     | 1/1   | 1/1        | +1   | -/-/3 | 5  | OT
M4               | 75          | 1 white | T     | 8/8   | 4/6        | -1   | 2/4/4 | 5r | -
M4A1             | 75          | 1 white | T     | 11/8  | 4/6        | -1   | 2/4/4 | 5r | -
M4A3(75)W        | 75          | 1 white | T     | 11/8  | 4/6        | -1   | 2/4/4 | 6  | -
M4A3(76)W        | 76L         | 1       | T     | 11/8  | 4/6        | -1   | 2/4/4 | 6  | -
M10              | 76L         | 2       | ST    | 8/8   | 3/3        | 0    | -/-/4 | 7  | OT
M18              | 76L         | 2       | T     | 3/3   | 1/1        | +1   | -/-/4 | 6  | OT
M3A1 halftrack   | AAMG (12.7) | 2       | -     | 0/1   | 0/0        | +1   | -/-/6 | 5  | OT
T-34 M43         | 76L         | 1       | RST   | 11/11 | 6/6        | 0    | 2/4/- | 5  | -
T-34/85          | 85L         | 1       | T     | 11/11 | 6/8        | 0    | 2/4/- | 6  | -
Cromwell IV      | 75          | 1       | T     | 6/8   | 4/6        | 0    | 2/4/- | 5  | -
Firefly          | 76LL        | 1       | T     | 8/8   | 4/6        | -1   | -/4/- | 5r | -
PaK 40           | 75L         | 2       | NT    | -     | -          | +1   | -     | -  | -
PaK 38           | 50L         | 3       | NT    | -     | -          | +1   | -     | -  | -
57mm PTP obr. 43 | 57LL        | 3       | NT    | -     | -          | +1   | -     | -  | -
2cm FlaK         | 20L         | 3       | T     | -     | -          | +1   | -     | -  | -
U.S. 37mm AT Gun | 37LL        | 2       | NT    | -     | -          | +1   | -     | -  | -
German 81mm mortar   | 81*     | 3       | NT    | -     | -          | +1   | -     | -  | -
German 120mm mortar  | 120*    | 2       | NT    | -     | -          | +1   | -     | -  | -
U.S. 81mm mortar     | 81*     | 3       | NT    | -     | -          | +1   | -     | -  | -
Russian 82mm mortar  | 82*     | 3       | NT    | -     | -          | +1   | -     | -  | -
Russian 120mm mortar | 120*    | 2       | NT    | -     | -          | +1   | -     | -  | -
British 76mm mortar  | 76*     | 2       | NT    | -     | -          | +1   | -     | -  | -
""")
COUNTERS_AMMUNITION = chart("""
Unit             | Rounds
Panther G        | none
Tiger I          | A6 (42), A5 (43), A4 (44)
PzKpfw IVH       | A5 (42), A4 (43), A3 (44), SMOKE8
StuG IIIG        | A6 (42), A5 (43), A4 (44), SMOKE8
JgdPz 38(t)      | A4 (44), HE7
M5A1             | canister7
PSW 234/2        | A5 (43), A4 (44)
SPW 251/1        | none
M4               | SMOKE5, WP7
M4A1             | SMOKE5, WP7
M4A3(75)W        | SMOKE5, WP7
M4A3(76)W        | A4 (Aug 44), A5 (45), SMOKE5
M10              | A5 (Aug 44), A6 (45), SMOKE5
M18              | A5 (44), A6 (45), SMOKE5
M3A1 halftrack   | none
T-34 M43         | A4 (42), A5 (43), A6 (44), A7 (45)
T-34/85          | A5 (44), A6 (45)
Cromwell IV      | SMOKE8, WP6
Firefly          | D5 (Sep 44), D6 (45), HE7
PaK 40           | A5 (42), A4 (43), A3 (44), SMOKE7
PaK 38           | A5 (41), A6 (42), A5 (43), A4 (44)
57mm PTP obr. 43 | A4 (43), A5 (44), A6 (45)
""")
