import pytest

from tests.support.listings import VEHICLE, cells_of, one, over, read, says, under


@pytest.mark.parametrize(
    ("af", "ta", "front", "side"),
    [
        ("8/4", "", "8/8", "4/4"),
        ("6", "+F", "6/8", "6/6"),
        ("14/3", "-F/+SR", "14/11", "3/4"),
        ("4/2", ".-FSR", "4/3", "2/1"),
        ("4/2/★T", "+F", "4/6", "2/2 rear 2/-"),
        ("4†/2/★", "", "4/4", "2/2 rear -/-"),
        ("4/2/1", "+R", "4/4", "2/2 rear 1/2"),
        ("2/★", "", "2/2", "-/-"),
        ("★", "", "-/-", "-/-"),
    ],
)
def test_armour(af, ta, front, side):
    cells = cells_of(one(VEHICLE, af=af, ta=ta))
    assert (cells["Front armour"], cells["Side armour"]) == (front, side)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"ma": f"B{over(120)}*", "intensive_fire": "•"}, {"Gun": "120* no AP no IF"}),
        ({"ma": f"T{under(47)}L†<sup>1</sup>"}, {"Gun": "47L no HE"}),
        ({"ma": "T25LL", "rof_ife": "3 (8)†"}, {"Gun": "25LL (8)", "ROF": "3"}),
        ({"rof_ife": "1†<sup>1</sup>"}, {"ROF": "1"}),
        ({"rof_ife": "1†¹", "overrides": "multi_hits"}, {"ROF": "1 white"}),
        ({"rof_ife": ""}, {"ROF": "0"}),
        ({"ma": f"B{over(90)}*", "overrides": "range=[4-50]@in_gs"}, {"Gun": "90* MTR [4-50]"}),
        ({"ma": "T12.7", "overrides": "range=[14]TH"}, {"Gun": "12 [0-14]"}),
        ({"ma": "BATR†"}, {"Gun": "ATR"}),
        ({"ma": "CMG", "cmg": "3", "gt": "1MT"}, {"Gun": "CMG", "Mount": "1MT"}),
        ({"ma": "MG", "bmg": "5", "cmg": "3"}, {"Gun": "BMG"}),
        ({"ma": "AAMG", "aamg": "Opt 3"}, {"Gun": "none", "MG": "none"}),
        ({"gt": "RST-NT"}, {"Mount": "RST"}),
        ({"breakdown": "<i>9</i>"}, {"Breakdown": "B9 circled"}),
        ({"breakdown": "X11"}, {"Breakdown": "X11"}),
        (
            {"sa": f"<b>BF{under(28)}</b>", "breakdown": "<b>X10</b>"},
            {"Gun": "75", "Breakdown": "B12", "Flamethrower": "BF28 X10 range 2"},
        ),
        ({"ma": "TF26", "breakdown": "X11"}, {"Gun": "none", "Flamethrower": "TF26 X11"}),
        ({"bmg": "3×2", "cmg": "5<sup>R2</sup>", "aamg": "†"}, {"MG": "6/5/-"}),
        ({"cs": "<b>3</b>", "size": "−1", "ot": "•†"}, {"CS": "3r", "Size": "-1"}),
        ({"ot": "•†"}, {"Open-topped": "yes", "Crew": "CE", "Takes Passengers": "no"}),
        ({"transport": "12PP/T7"}, {"Takes Passengers": "yes", "Open-topped": "no"}),
        ({"overrides": "cap=br"}, {"Captured": "yes"}),
    ],
)
def test_a_value(given, expected):
    assert cells_of(one(VEHICLE, **given)).items() >= expected.items()


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ("ma=[*]$$@sz-1.0", {"Gun": "75"}),
        ("ma=<*>$$<*>", {"Gun": "75"}),
        (f"ma=[*]{over(81)}<*>", {"Gun": "81* no AP"}),
        ("ma=", {"Gun": "none"}),
        ("ma=NO ENTRY", {"Gun": "none"}),
        ("mgs=3<*>/-/5[*]", {"MG": "3/-/5"}),
        ("mgs=", {"MG": "none"}),
        ("rof=|ife=(6)", {"ROF": "0", "Gun": "75 (6)"}),
        ("mb=B<i>10</i>", {"Breakdown": "B10 circled"}),
        ("far=11|sar=6", {"Front armour": "11/11", "Side armour": "6/6"}),
        ("rar=2|ta=+F", {"Front armour": "8/11", "Side armour": "4/4 rear 2/2"}),
        ("size=2|mount=ST", {"Size": "2", "Mount": "ST"}),
    ],
)
def test_an_override(overrides, expected):
    assert cells_of(one(VEHICLE, cmg="2", overrides=overrides)).items() >= expected.items()


@pytest.mark.parametrize(
    ("given", "rounds"),
    [
        ({"ammunition": "H5; AP8", "smoke_depletion": "6; WP4"}, "H5, AP8, S6, WP4"),
        ({"ammunition": "D4<sup>S3</sup>/7<sup>4+</sup>†"}, "D4 (Sep 1943), D7 (1944)"),
        ({"ammunition": "C5<sup>9</sup>"}, "C5 (1939), C0 (1940)"),
        ({"ammunition": "C5<sup>2+</sup>", "dates": "50-7/53"}, "C5 (1952)"),
        ({"ammunition": "A<sup>E</sup>3<sup>5</sup>"}, "A3 (1945)"),
        ({"ammunition": "HE<sup>3+</sup>"}, "HE12 (1943)"),
        ({"smoke_depletion": "†"}, "S12"),
        ({"smoke_depletion": "7", "sa": "B105"}, "none"),
        # C8.12 has the Russian 76L at A4, A5, A6 and A7 from 1942.
        (
            {"ma": "T76L", "ammunition": "A3<sup>3</sup>", "overrides": "nat=ru"},
            "A3 (1943), A4 (1944), A5 (1945)",
        ),
        ({"ma": "T76L", "overrides": "nat=ru"}, "none"),
    ],
)
def test_ammunition(given, rounds):
    assert cells_of(one(VEHICLE, **given))["Ammunition"] == rounds


@pytest.mark.parametrize(
    ("given", "dispenser"),
    [
        ({"smoke_discharger": "4"}, "sD4"),
        ({"smoke_discharger": "sN6<sup>3+</sup>; sM8"}, "sN6 (1943)"),
        ({"smoke_depletion": "sP3"}, "sP3"),
    ],
)
def test_a_dispenser(given, dispenser):
    assert cells_of(one(VEHICLE, **given))["Smoke dispenser"] == dispenser


@pytest.mark.parametrize(
    ("given", "note"),
    [
        ({}, "no special ammunition"),
        ({}, "mp 14"),
        ({"radioless": "•"}, "radioless"),
        ({"aamg": "Opt 2"}, "not fitted"),
        ({"cmg": "3 or 5"}, "Taken as one of 3 FP"),
        ({"sa": "B47"}, "SA, “B47”, is left out"),
        ({"ma": "R75"}, "faces the rear"),
        ({"ma": "T99"}, "no To Kill number for the AP of a 99"),
        ({"ammunition": "C6<sup>P</sup>"}, "the Pacific"),
        ({"ammunition": "H6[7]"}, "limit of range"),
        ({"ammunition": "A4<sup>2</sup>"}, "listed only to 1942"),
        ({"cs": ""}, "no CS#"),
        ({"cs": "4†", "gt": "T†"}, "notes (†) on its gt and cs"),
        ({"af": "26", "ta": "+F"}, "No AF is a step above 26"),
        ({"overrides": "fixed_bmg"}, "fixed_bmg"),
    ],
)
def test_a_guess_or_a_gap_is_noted(given, note):
    assert says(one(VEHICLE, **given), note)


def test_a_row_whose_cells_have_slipped_left():
    listed = one(VEHICLE, gt="BMG", ma="2", rof_ife="11", intensive_fire="3")
    expected = {"Gun": "BMG", "ROF": "2", "Breakdown": "B11", "MG": "3/-/-"}
    assert cells_of(listed).items() >= expected.items()
    assert says(listed, "one to the right")


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"af": "5/3"}, "not “5/5”"),
        ({"af": "04-Aug"}, "made a date of it"),
        ({"ta": "#NAME?"}, "took it for a formula"),
        ({"ma": "DC[9]"}, "not “DC[9]”"),
        ({"size": "+3"}, "from -2 to 2"),
        ({"name": "<i>MT</i>"}, "cannot be blank"),
    ],
)
def test_a_bad_row_costs_only_itself(given, reason):
    listing = read(VEHICLE | given, VEHICLE)
    assert [each.unit.name for each in listing.units] == ["Badger"]
    ((place, why),) = listing.unread
    assert "row 2" in place
    assert reason in why


def test_names():
    rows = [
        {"name": "Mk<sub>2</sub>, late “<i>SC</i>”† w/ Radio"},
        *({"name": f"Vole <i>{kind}</i>"} for kind in ("LT", "tr")),
        *({}, {"ma": "T47"}, {"dates": "44-45"}, {}, {}),
        {"name": "9-1 Special"},
        *[{"name": "L" * 70}] * 2,
    ]
    assert [each.unit.name for each in read(*(VEHICLE | row for row in rows)).units] == [
        *("Mk2 late w/ Radio", "Vole LT", "Vole tr", "Badger", "Badger (47)", "Badger (44-45)"),
        *("Badger (variant 2)", "Badger (variant 3)", "VASL 9-1 Special"),
        *("L" * 60, f"{'L' * 48} (variant 2)"),
    ]
