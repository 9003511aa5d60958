"""What Prometheus is told."""

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

disable_created_metrics()  # type: ignore[no-untyped-call]
_QUICK = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1)

SPEECH_WAIT = Histogram(
    "parlor_speech_wait_seconds",
    "From the last sound of a spoken move until it is stored and sent.",
    buckets=(0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.6, 1, 2, 5),
)
HEARING_QUEUE = Histogram(
    "parlor_hearing_queue_seconds", "How long speech waited for a recogniser.", buckets=_QUICK
)
STORING = Histogram(
    "parlor_storing_seconds", "How long a game's events took to store.", buckets=_QUICK
)
REQUESTS = Histogram(
    "parlor_request_seconds",
    "Until the answer to a request began.",
    ["route", "status"],
    buckets=_QUICK,
)
MOVES = Counter("parlor_moves", "Moves played.", ["input"])
GAMES_ENDED = Counter("parlor_games_ended", "Games ended.", ["ending"])
STORAGE_FAILURES = Counter(
    "parlor_storage_failures", "Times that a game's events could not be stored."
)
GAMES = Gauge("parlor_games", "Games that this node holds.")
SOCKETS = Gauge("parlor_sockets", "Sockets that this node is serving.")
