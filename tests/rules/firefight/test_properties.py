"""What must hold of any firefight."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.rules.firefight.board import placing
from bot.rules.firefight.board.geometry import Shape, gap, on_table, shapes_of
from bot.rules.firefight.fight.aftermath import changes
from bot.rules.firefight.fight.muster import find_firefights, measured
from bot.rules.firefight.fight.procedure import firefight
from bot.rules.firefight.library import LIBRARY
from bot.rules.firefight.odds.forecast import sample
from bot.rules.firefight.settings import Settings
from bot.rules.firefight.sheet.rows import read, write
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.targeting.lineup import Lineup
from bot.rules.firefight.targeting.survey import Survey
from bot.rules.firefight.units.squads import Position
from bot.rules.odds import Sampled
from tests.rules.firefight.armies import facing_off, unit

ODDITIES = [
    unit("3 Nob NOB with Frag launcher", "2 Loota with Plasma gun", name="Nobz", rules="Fearless"),
    unit("4 Mite BS2 T3 W3 I2 Ld9 with Flamer", name="Swarms", rules="Swarm"),
    unit("3 Buggy BS2 10/10/10 base 50x75 with Rokkit launcha; Shoota", name="Buggies"),
    unit("2 Biker BS4 T4(5) I4 Ld8 3+ with Combi-melta", name="Bikes", rules="Bike"),
]
house_rules = st.fixed_dictionaries(
    {
        name: st.booleans()
        for name, field in Settings.model_fields.items()
        if field.annotation is bool
    }
)
seeds = st.integers(0, 2**32)


@st.composite
def armies(draw):
    chosen = draw(st.lists(st.sampled_from([*LIBRARY, *ODDITIES * 2]), min_size=2, max_size=5))
    return [
        each.but(id=index + 1, name=f"{each.name} {index}", side="ab"[index % 2])
        for index, each in enumerate(chosen)
    ]


@st.composite
def deployments(draw):
    """Two rows of units that face each other, none overlapping."""
    placed = []
    for index, each in enumerate(draw(armies())):
        x, y = 100 + 9.5 * (index // 2), 100 + 9.5 * (index % 2)
        to = placing.Destination(
            x + draw(st.floats(0, 1)), y, draw(st.sampled_from([0, 45, 90, 200]))
        )
        placed.append(placing.place(each, each.survivors(), to, [], ROOMY).unit)
    pairs = [
        (a, b)
        for one in placed
        for other in placed
        if one.id < other.id
        for a in shapes_of(one).values()
        for b in shapes_of(other).values()
    ]
    assume(all(gap(a, b) > 0 for a, b in pairs))
    return placed


ROOMY = Settings(map_width=240, map_depth=240)


class Chancer(Sampled):
    """Gives any order and any answer, and keeps the notes."""

    def __init__(self, seed):
        super().__init__(seed)
        self.notes = []

    def ask_all(self, *questions):
        choices = ([o.value for o in q.options] + list(q.orders.values()) for q in questions)
        return tuple(own[int(self.luck() * len(own))] for own in choices)

    def note(self, note):
        self.notes.append(note)


def wounds(squad):
    return sum(member.kind.wounds - member.figure.wounds_lost for member in squad.survivors())


def check_conserved(situation, seed):
    play = Chancer(seed)
    outcome = firefight(situation, play)
    after = {each.id: each for each in changes(situation, outcome)}
    score = [0] * len(situation.camps)
    for before in situation.units:
        now = after[before.id]
        losses = [n for n in play.notes if isinstance(n, notes.Losses) and n.unit == before.id]
        rolls = [n for n in play.notes if isinstance(n, notes.Damaged) and n.unit == before.id]
        wrecked = {n.number for n in rolls if n.result in ("wrecked", "explodes")}
        dead = [number for note in losses for number in note.numbers] + list(wrecked)
        risen = [
            n
            for note in play.notes
            if isinstance(note, notes.Reanimated) and note.unit == before.id
            for n in note.numbers
        ]
        dead = [number for number in dead if number not in risen]
        assert now.model_count == before.model_count
        assert sorted(dead) == [
            member.number for member in now.members() if member.figure.lost
        ] or (situation.on_map and outcome.fates[before.id].falls_back and not now.standing)
        if now.standing and not now.is_vehicle:
            assert wounds(before) - wounds(now) + len(risen) == sum(note.wounds for note in losses)
        assert read(now.name, write(now)).but(id=now.id, side=now.side) == now
        rolls += [n for n in play.notes if isinstance(n, notes.ShruggedOff) and n.unit == before.id]
        score[situation.camp_of(before)] += len(rolls) + sum(n.wounds for n in losses if n.scored)
    assert tuple(score) == outcome.suffered or not situation.settings.accidents_score
    return list(after.values())


@settings(max_examples=120)
@given(armies(), house_rules, seeds)
def test_models_and_wounds_are_conserved(units, rules, seed):
    check_conserved(facing_off(units[::2], units[1::2], rules, range=4), seed)


@settings(max_examples=40)
@given(deployments(), house_rules, seeds)
def test_on_the_map_they_are_too_and_no_move_ends_on_another_model(units, rules, seed):
    for involved in find_firefights(units):
        situation = measured(involved, units, ROOMY.but(**rules))
        shapes = [s for each in check_conserved(situation, seed) for s in shapes_of(each).values()]
        assert all(on_table(shape, 240, 240) for shape in shapes)
        assert all(gap(a, b) > -0.01 for i, a in enumerate(shapes) for b in shapes[:i])


@settings(max_examples=25)
@given(armies(), st.randoms(use_true_random=False), seeds)
def test_swapping_the_sides_or_reordering_the_units_changes_no_probability(units, random, seed):
    """The same dice give the same fights, which is stronger than the same chances."""
    first, second = units[::2], units[1::2]
    straight = sample(Lineup(facing_off(first, second)), 15, seed)
    shuffled = (random.sample(side, len(side)) for side in (second, first))
    swapped = sample(Lineup(facing_off(*shuffled)), 15, seed)
    assert {-lead: times for lead, times in swapped.leads.items()} == straight.leads
    assert (swapped.losses, swapped.falls_back) == (straight.losses, straight.falls_back)


@settings(max_examples=30)
@given(deployments(), st.floats(-30, 30), st.floats(-30, 30), st.floats(0, 360))
def test_moving_or_turning_the_whole_map_changes_nobodys_eligibility(units, east, north, turn):
    frame = Shape(110 + east, 110 + north, 0, turn)

    def carried(squad):
        places = {m.number: (m.figure, m.figure.at) for m in squad.members()}
        return squad.with_figures(
            {
                number: figure.but(
                    at=Position(*frame.world(at.x - 110, at.y - 110), at.bearing + turn)
                )
                for number, (figure, at) in places.items()
            }
        )

    def eligibility(roster):
        situations = [measured(involved, roster, ROOMY) for involved in find_firefights(roster)]
        facings = [
            [
                (line.target, line.facing, line.blind_mountings)
                for line in outlook.lines
                if each.unit(line.target).is_vehicle
            ]
            for each in situations
            for force in Lineup(each).forces
            for _, outlook in sorted(force.outlooks.items())
        ]
        return [Survey(each).targets for each in situations], facings

    assert eligibility(list(map(carried, units))) == eligibility(units)
