"""Prometheus metrics and the health check, served only when METRICS_PORT is set."""

from collections.abc import Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, Histogram, generate_latest

UPDATES = Counter("uchast_updates", "Updates received: start or queued (stored), seen, full", ["verdict"])
FAILURES = Counter("uchast_failed_updates", "Updates whose handler raised")
HANDLING = Histogram(
    "uchast_update_seconds",
    "From taking up an update to its commit",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
WRITES = Counter("uchast_writes", "Sends, edits and deletions tried")
FLOOD_WAITS = Counter("uchast_flood_waits", "429 answers from Telegram")
REFUSALS = Counter("uchast_refused_calls", "Calls that Telegram refused, but for 429s", ["method"])
QUEUED = Gauge("uchast_queue_depth", "Updates and messages waiting for this process", ["queue"])


def metrics_app(healthy: Callable[[], bool]) -> web.Application:
    async def health(_: web.Request) -> web.Response:
        return (
            web.Response(text="ok") if healthy() else web.Response(status=503, text="Redis takes no writes")
        )

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return app
