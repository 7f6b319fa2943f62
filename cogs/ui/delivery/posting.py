"""What follows an action's commit: its cards go out, older ones stop asking, and odds arrive."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.store.errors import StorageError
from bot.store.posts import Asking, Keepsake, Posts
from bot.table.state.documents import Offer, OpenProcedure
from bot.table.table import Table
from bot.workers import Dropped, Work
from cogs.ui.delivery.courier import Courier, Posted
from cogs.ui.delivery.errors import explain
from cogs.ui.delivery.shortening import Shortener, details_button, unshortened
from cogs.ui.reply import Reply

log = logging.getLogger(__name__)


class Posting:
    """Made before the commit, so that the details of a result are stored with it."""

    def __init__(
        self, table: Table, replies: Sequence[Reply], courier: Courier, posts: Posts
    ) -> None:
        self._table, self._replies, self._courier, self._posts = table, replies, courier, posts
        visitors = () if table.has_changed else table.players.keys() - table.base.header.players
        self._shortener = Shortener(table.occasion, table.header.names, visitors)
        self._is_short = table.settings.table.cards == "short" and not table.erased
        self._shown = [self._as_shown(reply, index) for index, reply in enumerate(replies)]
        self.sequels = [reply.then for reply in replies if reply.then]
        table.keepsakes = [keepsake for _, keepsake in self._shown if keepsake]

    def _as_shown(self, reply: Reply, index: int) -> tuple[Reply, Keepsake | None]:
        return self._shortener(reply, index) if self._is_short else (unshortened(reply), None)

    async def post(self, work: Work) -> None:
        if not self._table.has_changed:
            await self._keep_details()
        if (pressed := self._courier.pressed_id) and "retire" in (r.pressed for r in self._replies):
            work.drop_card(pressed)
        sent = [await self._courier.send(reply) for reply, _ in self._shown]
        works = self._claim(sent, work)
        try:
            await self._pass_on_the_question(sent, work)
        except StorageError as error:
            log.warning("An answered card may still show its buttons: %s", error)
        for index, posted in enumerate(sent):
            if posted:
                await self._refine(index, posted, works[index])

    def _claim(self, sent: Sequence[Posted | None], work: Work) -> list[Work]:
        """The workers, for each card. A mere question is dropped if the player asks it again."""
        if not self._table.has_changed and any(reply.refine for reply in self._replies):
            work = work.until_asked_again()
        return [work.for_card(posted.id if posted else None) for posted in sent]

    async def _keep_details(self) -> None:
        try:
            await self._posts.keep(self._table.keepsakes)
        except StorageError:  # A full disk need not stop a player from looking.
            self._is_short = False
            self._shown = [(unshortened(reply), None) for reply in self._replies]

    async def _pass_on_the_question(self, sent: Sequence[Posted | None], work: Work) -> None:
        """Note which messages now ask, and stop those whose question this action has settled."""
        table, table_id = self._table, self._table.occasion.table_id
        version = table.base.version + 1 if table.has_changed else table.base.version
        started = [
            Asking(posted.id, table_id, reply.about, version, _details_id(keepsake))
            for (reply, keepsake), posted in zip(self._shown, sent, strict=True)
            if posted and posted.id and reply.about and not reply.private
        ]
        stopped = await self._posts.outdated(table_id, _settled(table), version)
        await self._posts.note_asking(started, stopped)
        chosen = next((r.chosen for r in self._replies if r.chosen and not r.private), "")
        for answered in {each.message_id for each in stopped} - {p.id for p in sent if p}:
            work.drop_card(answered)
        for asking in stopped:
            await self._courier.retire(asking.message_id, asking.details, chosen)

    async def _refine(self, index: int, posted: Posted, work: Work) -> None:
        latest = first = self._replies[index]
        if first.refine is None:
            return
        try:
            async for version in first.refine(work):
                latest = replace(
                    first,
                    card=version.card,
                    files=version.files,
                    picture=version.picture,
                    chart=version.chart,
                    buttons=() if version.is_final else first.buttons,
                    is_final=version.is_final,
                )
                if not await self._revise(index, posted, latest):
                    return
        except Exception as error:
            why = str(error) if isinstance(error, Dropped) else explain(error).text
            if not why:  # The card has been answered or replaced.
                return
            card = latest.card.throughout(lambda c: c.plus("Not worked out", why, essential=True))
            await self._revise(index, posted, replace(latest, card=card))

    async def _revise(self, index: int, posted: Posted, reply: Reply) -> bool:
        shown, keepsake = self._as_shown(reply, index)
        try:
            if keepsake:
                await self._posts.revise(keepsake)
        except StorageError:
            shown = unshortened(reply)
        return await self._courier.revise(posted, shown)


def _details_id(keepsake: Keepsake | None) -> str:
    return details_button(keepsake.id).custom_id if keepsake else ""


def _settled(table: Table) -> set[str]:
    """The fights that the action moved on, and the offers that it ended."""
    before = table.base.documents
    return {
        key
        for key in table.changed()
        if isinstance(before.get(key), OpenProcedure)
        or (isinstance(before.get(key), Offer) and key not in table.documents)
    }
