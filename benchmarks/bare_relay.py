"""The least that a server could do with a move, on the same uvicorn: pass it on. It shows the machine's noise."""

import json
import sys
from collections import defaultdict

import uvicorn
from starlette.types import Receive, Scope, Send

_TABLES: defaultdict[str, list[Send]] = defaultdict(list)


async def relay(scope: Scope, receive: Receive, send: Send) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    (table := _TABLES[scope["path"]]).append(send)
    while (frame := await receive())["type"] == "websocket.receive":
        if (said := json.loads(frame["text"]))["type"] == "say":
            update = json.dumps(
                {"type": "update", "kept": said["ply"], "moves": [{"uci": said["text"]}]}
            )
            for tell in table:
                await tell({"type": "websocket.send", "text": update})


if __name__ == "__main__":
    uvicorn.run(
        relay,
        port=int(sys.argv[1]),
        lifespan="off",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_ping_interval=None,
        log_level="critical",
    )
