"""Draws a scene of the map."""

import math
from collections.abc import AsyncIterator, Sequence
from dataclasses import replace

from bot.rules.firefight.battle.objectives import CONTROL_RANGE
from bot.rules.firefight.board.geometry import (
    Point,
    Shape,
    bearing_to,
    distance_to,
    edge_on,
    enclosing,
    gap,
    heading,
    near,
)
from bot.rules.firefight.board.terrain import Going
from bot.workers import Work
from cogs.firefight.pictures import map_key
from cogs.firefight.pictures.canvas import (
    GREEN,
    GREY,
    INK,
    MOSS,
    PAPER,
    RED,
    ROSE,
    RULE,
    WIDTH,
    Canvas,
    drawable,
)
from cogs.firefight.pictures.scenes import OUTSIDER, Party, Scene, Token
from cogs.ui.reply import Picture, Reply

_LEFT, _RIGHT, _TOP, _AXIS = 56, 20, 16, 62
_PLOT = WIDTH - _LEFT - _RIGHT
_BORDER, _LEAST_SPAN, _LEAST_NUMBERED = 2, 16, 17


def with_map(reply: Reply, scene: Scene) -> Reply:
    async def refine(work: Work) -> AsyncIterator[Reply]:
        yield Reply(reply.card, picture=await work.shared(draw, scene))

    return replace(reply, refine=refine)


def _window(scene: Scene) -> tuple[float, float, float, float]:
    """West, south, east and north: never taller than it is wide, nor very flat."""
    if not scene.focus:
        (west, south), (east, north), border = (0.0, 0.0), scene.table, 0.5
    else:
        wests, souths, easts, norths = zip(*(shape.bounds() for shape in scene.focus), strict=True)
        west, south, east, north, border = min(wests), min(souths), max(easts), max(norths), _BORDER
    across = max(east - west, north - south, _LEAST_SPAN - 2 * border) + 2 * border
    deep = max(north - south + 2 * border, across / 2)
    x, y = (west + east) / 2, (south + north) / 2
    return x - across / 2, y - deep / 2, x + across / 2, y + deep / 2


class _Map:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.west, self.south, self.east, self.north = _window(scene)
        self.scale = _PLOT / (self.east - self.west)
        self.bottom = _TOP + (self.north - self.south) * self.scale
        self.parties = [party for party in scene.parties if any(map(self._in_view, _shapes(party)))]
        self.shapes = [shape for party in self.parties for shape in _shapes(party)]
        self.key = map_key.lay_out(self.parties, self.bottom + _AXIS)
        last_row = self.key[-1].at[1] if self.key else self.bottom + _AXIS
        self.sheet = Canvas(last_row + map_key.ROW * 0.8)
        self.labels: list[Point] = []

    def at(self, x: float, y: float) -> Point:
        return _LEFT + (x - self.west) * self.scale, _TOP + (self.north - y) * self.scale

    def _in_view(self, shape: Shape) -> bool:
        west, south, east, north = shape.bounds()
        return east > self.west and west < self.east and north > self.south and south < self.north

    def _gridlines(self) -> tuple[list[int], list[int]]:
        step = next(s for s in (2, 3, 6, 12, 24, 48) if s * self.scale >= 70)
        width, depth = self.scene.table
        return (
            [x for x in range(0, int(width) + 1, step) if self.west <= x <= self.east],
            [y for y in range(0, int(depth) + 1, step) if self.south <= y <= self.north],
        )

    def ground(self) -> None:
        width, depth = self.scene.table
        self.sheet.box(self.at(self.west, self.north), self.at(self.east, self.south), GREY)
        self.sheet.box(self.at(0, depth), self.at(width, 0), PAPER, INK)
        xs, ys = self._gridlines()
        for x in (x for x in xs if 0 < x < width):
            self.sheet.line([self.at(x, 0), self.at(x, depth)], RULE)
        for y in (y for y in ys if 0 < y < depth):
            self.sheet.line([self.at(0, y), self.at(width, y)], RULE)

    def scenery(self) -> None:
        """Terrain is named in its corner, and an objective is ringed at the range of control."""
        fills = {Going.DANGEROUS: ROSE, Going.IMPASSABLE: RULE}
        for area in self.scene.terrain:
            self.outline(area.shape, fills.get(area.going, MOSS), GREEN)
        for area in self.scene.terrain:
            west, _, _, north = area.shape.bounds()
            cover = f" {area.cover}+" if area.cover else ""
            x, y = self.at(west, north)
            self.sheet.text(
                (x, y - 4), drawable(area.name, "Terrain", 14) + cover, fill=GREEN, anchor="lb"
            )
        for objective in self.scene.objectives:
            if objective.at:
                self.sheet.circle(self.at(*objective.at), CONTROL_RANGE * self.scale, None, RED)

    def flags(self) -> None:
        for objective in self.scene.objectives:
            if objective.at:
                x, y = self.at(*objective.at)
                self.sheet.polygon([(x, y - 11), (x + 11, y), (x, y + 11), (x - 11, y)], RED, PAPER)
                name = drawable(objective.name, "Objective", 14)
                self.sheet.text(
                    (x + CONTROL_RANGE * self.scale + 4, y), name, fill=RED, anchor="lm"
                )

    def frame(self) -> None:
        """Covers whatever was drawn outside the window, and numbers the axes."""
        sheet, right = self.sheet, _LEFT + _PLOT
        sheet.box((0, 0), (WIDTH, _TOP), PAPER)
        sheet.box((0, 0), (_LEFT, self.bottom), PAPER)
        sheet.box((right, 0), (WIDTH, self.bottom), PAPER)
        sheet.box((0, self.bottom), (WIDTH, 10 * WIDTH), PAPER)
        sheet.box((_LEFT, _TOP), (right, self.bottom), None, GREY)
        xs, ys = self._gridlines()
        for x in xs:
            sheet.text((self.at(x, 0)[0], self.bottom + 20), str(x), fill=GREY)
        for y in ys:
            sheet.text((_LEFT - 8, self.at(0, y)[1]), str(y), fill=GREY, anchor="rm")

    def outline(self, shape: Shape, fill: str | None, edge: str) -> None:
        if shape.radius:
            self.sheet.circle(self.at(*shape.centre), shape.radius * self.scale, fill, edge)
        else:
            self.sheet.polygon([self.at(*corner) for corner in shape.corners()], fill, edge)

    def token(self, token: Token, side: int) -> None:
        shape, (fill, ink) = token.shape, map_key.style(side)
        centre = self.at(*shape.centre)
        girth = 2 * (shape.radius or shape.half_width) * self.scale
        if token.aim:
            x, y = self.at(*token.aim.shape.centre)
            angle = math.atan2(y - centre[1], x - centre[0])
            size = max(self.scale * 0.45, 10)
            length = _edge_towards(shape, token.aim.shape.centre) * self.scale + size * 0.75
            tip = centre[0] + length * math.cos(angle), centre[1] + length * math.sin(angle)
            self.sheet.pointer(tip, angle, size, RED)
        self.outline(shape, fill, GREY if side == OUTSIDER else INK)
        if token.vehicle:  # A chevron just inside its front.
            front, wing = (
                shape.radius or shape.half_length,
                (shape.radius or shape.half_width) * 0.6,
            )
            points = [(-wing, front - wing), (0, front - wing * 0.25), (wing, front - wing)]
            self.sheet.line(
                [self.at(*shape.world(*point)) for point in points], ink, max(girth / 16, 2)
            )
        if token.number and girth >= _LEAST_NUMBERED:
            self.sheet.text(centre, str(token.number), int(min(girth * 0.68, 32)), ink)

    def party(self, party: Party) -> None:
        for shape in party.fallen:
            if not shape.radius:
                self.outline(shape, None, GREY)
            reach = (shape.radius or shape.half_width) * 0.7 * self.scale
            self.sheet.cross(self.at(*shape.centre), max(reach, 4))
        for token in party.tokens:
            self.token(token, party.side)

    def fire(self, party: Party) -> None:
        """One arrow to each of its targets, from the model that is nearest."""
        shots = [(token.shape, token.aim) for token in party.tokens if token.aim]
        shots.sort(key=lambda shot: -gap(shot[0], shot[1].shape))
        for firer, target in {aim.unit: (shape, aim.shape) for shape, aim in shots}.values():
            bearing = bearing_to(firer.centre, target.centre)
            start, end = edge_on(firer, bearing), edge_on(target, bearing + 180)
            short = end.moved(bearing, -0.6).moved(bearing + 90, 0.2)
            self.sheet.arrow(self.at(*start.centre), self.at(*short.centre), RED)

    def retreat(self, party: Party) -> None:
        start = enclosing(party.left_from).centre
        end = enclosing([token.shape for token in party.tokens]).centre
        # It stops short of the bases, whose numbers it would hide.
        way = [_between(start, end, twentieths / 20) for twentieths in range(4, 21)]
        short = (p for p in way if any(distance_to(t.shape, *p) < 0.6 for t in party.tokens))
        end = next(short, end)
        if math.dist(start, end) * self.scale > 20:
            self.sheet.arrow(self.at(*start), self.at(*end), INK, gaps=8)

    def label(self, party: Party) -> None:
        """Its letter, on whichever side of it has the most room."""
        own = [token.shape for token in party.tokens] or list(party.fallen)
        others = near(self.shapes, enclosing(own), 80 / self.scale)
        spots = []
        for bearing in range(270, 630, 45):
            east, north = heading(bearing)
            outermost = max(own, key=lambda s: round(s.x * east + s.y * north, 1))
            edge = _edge_towards(outermost, outermost.moved(bearing, 1).centre)
            spots.append(outermost.moved(bearing, edge + 30 / self.scale).centre)

        def room(spot: Point) -> float:
            x, y = self.at(*spot)
            frame = min(x - _LEFT, _LEFT + _PLOT - x, y - _TOP, self.bottom - y)
            bases = min(distance_to(shape, *spot) for shape in others) * self.scale
            return min(frame, bases, *(math.dist((x, y), at) - 22 for at in self.labels), 26)

        self.labels.append(self.at(*max(spots, key=room)))
        map_key.badge(party, self.sheet, self.labels[-1])

    def scale_bar(self) -> None:
        x, y, length = _LEFT, self.bottom + _AXIS, 6 * self.scale
        self.sheet.line([(x, y - 9), (x, y), (x + length, y), (x + length, y - 9)], INK, 3)
        self.sheet.text((x + length + 12, y), '6"', anchor="lm")
        self.sheet.text((_LEFT + _PLOT, y), "inches, north at the top", fill=GREY, anchor="rm")


def _shapes(party: Party) -> Sequence[Shape]:
    return [*(token.shape for token in party.tokens), *party.fallen, *party.left_from]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _edge_towards(shape: Shape, point: Point) -> float:
    return math.dist(shape.centre, edge_on(shape, bearing_to(shape.centre, point)).centre)


def draw(scene: Scene) -> Picture:
    picture = _Map(scene)
    picture.ground()
    picture.scenery()
    for shape in (shape for party in picture.parties for shape in party.left_from):
        picture.outline(shape, None, GREY)
    for party in picture.parties:
        picture.fire(party)
    for party in sorted(picture.parties, key=lambda party: not party.fallen):
        picture.party(party)
    for party in picture.parties:
        if party.left_from:
            picture.retreat(party)
        if party.letter:
            picture.label(party)
    picture.flags()
    picture.frame()
    picture.scale_bar()
    for entry in picture.key:
        entry.draw(picture.sheet)
    return Picture(picture.sheet.png(), scene.alt)
