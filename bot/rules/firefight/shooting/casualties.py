"""Step 5 against anything but a vehicle: wounds are dealt out, saved and suffered."""

from collections.abc import Collection

from bot.rules.firefight import orders
from bot.rules.firefight.hits.allocation import Hand, Pool, Share, deal
from bot.rules.firefight.hits.attacks import Gun, Wound
from bot.rules.firefight.hits.wounds import Harm, Left, SaveName, Shelter, harm, strike
from bot.rules.firefight.shooting import notes
from bot.rules.firefight.shooting.fray import Fray, Troops
from bot.rules.firefight.shooting.rolls import Roll
from bot.rules.names import counted
from bot.rules.procedure import Option, Question

UMPIRE_CHOOSES = "umpire"
BURN = Wound(allows_cover=False)
"""From Gets Hot or No Retreat!: any save but cover."""
_SAVES: dict[SaveName, Roll] = {
    "armour": Roll.ARMOUR_SAVE,
    "invulnerable": Roll.INVULNERABLE_SAVE,
    "cover": Roll.COVER_SAVE,
}


def roll_to_wound(
    fray: Fray, firer: Troops, gun: Gun, hits: int, toughness: int, pool: dict[Wound, int]
) -> None:
    """Add the wounds that some hits inflict to a pool."""
    need = gun.to_wound(toughness)
    wounds = rent = 0
    if need:
        faces: tuple[int, ...] = fray.roll(firer, Roll.TO_WOUND, hits, need, of=gun.name)
        wounds = sum(map(need.__le__, faces))
        if gun.rerolls_wounds:
            again = gun.rerolls_wounds.among(faces, need)
            faces += fray.roll(firer, Roll.TO_WOUND_REROLL, again, need, of=gun.name)
            wounds = sum(map(need.__le__, faces))
        rent = faces.count(6) if gun.rending else 0
    fray.note(notes.Wounded(need, wounds, rent))
    if wounds > rent:
        pool[gun.wound] = pool.get(gun.wound, 0) + wounds - rent
    if rent:
        pool[gun.rent] = pool.get(gun.rent, 0) + rent


def first_to_suffer(fray: Fray, victim: Troops, names: list[str], what: str) -> tuple[int, ...]:
    """The order that its owner wants, as indexes into `names`. Empty leaves it to Umpire."""
    last_listed = tuple(reversed(range(len(names))))
    if victim.allocation == orders.LAST_LISTED.name:
        return last_listed
    if victim.allocation != orders.ASK_ALLOCATION.name or len(names) == 1:
        return ()
    choices = [Option(str(index), name) for index, name in enumerate(names[:20])]
    answer = fray.play.ask(
        Question(
            key="allocate",
            unit=victim.id,
            prompt=f"{what} to deal out. Who takes the first and worst?",
            options=(*choices, Option(UMPIRE_CHOOSES, "Let Umpire choose")),
            default=UMPIRE_CHOOSES,
            orders=dict.fromkeys(
                (orders.SPARE_BEST.name, orders.FEWEST_WOUNDS.name), UMPIRE_CHOOSES
            )
            | {orders.LAST_LISTED.name: str(last_listed[0])},
        )
    )
    return () if answer == UMPIRE_CHOOSES else (int(answer),)


def shares_of(victim: Troops, step: int, among: Collection[int] = ()) -> dict[int, Share]:
    """Its living groups, by index, as they are worth to their owner at an Initiative step."""
    force, shares = victim.force, {}
    indifferent = victim.allocation == orders.FEWEST_WOUNDS.name
    for index, group in enumerate(force.groups):
        if any(left := victim.left[index]) and (not among or index in among):
            yet_to_fire = group.initiative < step and not victim.down
            fired, unfired = force.worths[index]
            worth = unfired if yet_to_fire else fired
            shares[index] = Share(group.body, left, 0 if indifferent else worth)
    return shares


def suffer(
    fray: Fray,
    victim: Troops,
    pool: Pool,
    cover: int | None,
    *,
    accident: bool = False,
    among: Collection[int] = (),
) -> bool:
    """Resolve one pool of wounds, on all its groups or only some.

    Says whether a Pinning weapon caused an unsaved one.
    """
    shares = shares_of(victim, fray.step, among)
    if not (pool and shares):
        return False
    first: tuple[int, ...] = ()
    if victim.allocation != orders.SPARE_BEST.name:
        names = [victim.force.groups[index].name for index in shares]
        first = first_to_suffer(fray, victim, names, counted(sum(n for _, n in pool), "wound"))
    hands = deal(tuple(shares.values()), pool, Shelter(cover, victim.down), first)
    after, pinning = victim.left.copy(), False
    for index, hand in zip(shares, hands, strict=True):
        if hand:
            instant, ordinary, pins = _roll_saves(fray, victim, index, hand)
            after[index] = strike(after[index], instant, ordinary)
            pinning |= pins
    _remove(fray, victim, after, accident=accident)
    return pinning


def burn(fray: Fray, firer: Troops, group: int, slot: int) -> None:
    """Gets Hot wounds the model that fired, and no other."""
    if firer.left[group][slot]:
        fray.note(notes.Overheated(firer.id, firer.force.groups[group].members[slot].number))
        wound_one(fray, firer, group, slot, BURN)


def wound_one(
    fray: Fray, victim: Troops, group: int, slot: int, wound: Wound, *, doubted: bool = False
) -> None:
    """With `doubted`, a passed save is rolled again."""
    left, body = victim.left[group], victim.force.groups[group].body
    hand = ((harm(wound, body, Shelter())._replace(doubted=doubted), 1),)
    _, wounds, _ = _roll_saves(fray, victim, group, hand)
    after = victim.left.copy()
    after[group] = (*left[:slot], left[slot] - wounds, *left[slot + 1 :])
    _remove(fray, victim, after, accident=True)


def slay(fray: Fray, victim: Troops, group: int, slot: int) -> None:
    after = victim.left.copy()
    after[group] = (*after[group][:slot], 0, *after[group][slot + 1 :])
    _remove(fray, victim, after, accident=False)


def _saved(fray: Fray, victim: Troops, wound: Harm, count: int, names: tuple[str, ...]) -> int:
    if not (wound.save_name and wound.save):
        return 0
    faces = fray.roll(victim, _SAVES[wound.save_name], count, wound.save, of=names)
    passed, again = sum(map(wound.save.__le__, faces)), wound.reroll.among(faces, wound.save)
    if wound.doubted:
        passed, again = 0, again + passed
    return passed + fray.passes(victim, Roll.SAVE_REROLL, again, wound.save, of=names)


def _roll_saves(fray: Fray, victim: Troops, group: int, hand: Hand) -> tuple[int, int, bool]:
    """The unsaved wounds: with Instant Death, without, and whether any was from a Pinning gun."""
    own = victim.force.groups[group]
    instant = ordinary = 0
    pinning = False
    for wound, count in hand:
        saved = _saved(fray, victim, wound, count, own.names)
        ignored = fray.passes(
            victim, Roll.FEEL_NO_PAIN, count - saved, wound.feel_no_pain, of=own.names
        )
        fray.note(notes.Saved(own.name, wound, count, saved, ignored))
        if unsaved := (count - saved - ignored) * wound.multiple:
            pinning |= wound.pinning
            if wound.rider:
                victim.smitten += ((group, wound.rider),)
            if wound.instant_death:
                instant += unsaved
            else:
                ordinary += unsaved
    return instant, ordinary, pinning


def _remove(fray: Fray, victim: Troops, after: list[Left], *, accident: bool) -> None:
    """Step 6 counts the wounds really lost: no overkill, and all that Instant Death takes."""
    wounds = 0
    dead: list[int] = []
    for group, was, now in zip(victim.force.groups, victim.left, after, strict=True):
        if was != now:
            wounds += sum(was) - sum(now)
            models = zip(group.members, was, now, strict=True)
            dead += [member.number for member, had, has in models if had and not has]
    if wounds:
        victim.reduce_to(after)
    scored = fray.score(victim, wounds, accident=accident)
    fray.note(notes.Losses(victim.id, wounds, tuple(dead), scored))
