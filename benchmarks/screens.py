"""A hall of screens. Each keeps a connection and asks for the board once a second, as ours do."""

import asyncio
import re
import resource
import time
from collections import Counter
from collections.abc import Sequence

TIMEOUT_SECONDS = 5


def poll(
    port: int,
    path: str,
    screens: int,
    seconds: float,
    every: int = 1,
    cookies: Sequence[str] = (),
) -> Counter[str]:
    """How many requests got each status, or failed in each way.

    `cookies` has one for each screen. They all open within one turn.
    """
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (screens + 100, hard))
    answers: Counter[str] = Counter()
    start = time.monotonic()

    async def watch(due: float, cookie: str) -> None:
        await asyncio.sleep(due - time.monotonic())
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        etag, own = '""', f"Cookie: {cookie}\r\n" if cookie else ""
        while due < start + seconds:
            await asyncio.sleep(due - time.monotonic())
            writer.write(
                f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\n"
                f"Accept-Language: zh-HK\r\nIf-None-Match: {etag}\r\n{own}\r\n".encode()
            )
            async with asyncio.timeout(TIMEOUT_SECONDS):
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                headers = dict(re.findall(r"\n([^:]+): ([^\r]*)", head))
                await reader.readexactly(int(headers.get("content-length", 0)))
            etag = headers["etag"]
            answers[head.split()[1]] += 1
            due += every
        writer.close()

    async def hall() -> None:
        watching = [
            watch(start + 0.5 + every * screen / screens, cookies[screen] if cookies else "")
            for screen in range(screens)
        ]
        ended = await asyncio.gather(*watching, return_exceptions=True)
        answers.update(type(error).__name__ for error in ended if error)

    asyncio.run(hall())
    return answers
