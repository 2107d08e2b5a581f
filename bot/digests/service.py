"""Puts digests, alerts and actions to work on a worker."""

from collections.abc import Mapping
from functools import partial

from agent.subscribing import COMMAND
from bot.adapters.platform import Platform
from bot.app import App
from bot.delivery.worker import Worker
from bot.digests import book
from bot.digests.actions import Actions
from bot.digests.commands import handle_order
from bot.digests.declared import Declared
from bot.digests.scheduler import Scheduler

TICK_SECONDS = 1.0


def start_digests(app: App, worker: Worker, platforms: Mapping[str, Platform]) -> None:
    desk = app.desk
    scheduler = Scheduler(desk, worker.outbox, worker.give_way)
    desk.commands[COMMAND] = partial(handle_order, desk, platforms)
    worker.outbox.on_failure.append(scheduler.note_refusal)
    worker.pruners.append(book.prune)
    worker.every(TICK_SECONDS, scheduler.renew)
    worker.every(TICK_SECONDS, Declared(desk).sync)
    worker.every(TICK_SECONDS, Actions(desk, platforms, worker.outbox, app.settings.action_secrets).run_due)
    for platform in platforms.values():
        worker.every(TICK_SECONDS, partial(scheduler.run_due, platform))
