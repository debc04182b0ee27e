"""Keep-alive HTTP clients on loopback, light enough to leave the cores to the server."""

import asyncio
import re
import time


class Viewer:
    """One connection. Like a browser, it opens another if the server has closed an idle one."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def poll(self, path, etag):
        """As the page's script does. The first release reads the header instead of the query."""
        return await self.get(f"{path}?has={etag[3:-1]}" if etag else path, etag)

    async def get(self, path, etag=None, cookie=""):
        """The status, the ETag and the body as it was sent."""
        lines = [f"GET {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}", "Accept-Encoding: gzip"]
        lines += [f"Cookie: {cookie}"] if cookie else []
        lines += ["Accept-Language: it-IT,it;q=0.9", *([f"If-None-Match: {etag}"] if etag else [])]
        if self.streams is None or self.streams[0].at_eof():
            self.close()
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write("\r\n".join([*lines, "", ""]).encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode()
        status, length = int(head[9:12]), re.search(r"(?i)content-length: (\d+)", head)
        body = await reader.readexactly(int(length[1])) if status not in (204, 304) else b""
        etag = re.search(r"(?i)etag: (.*)\r", head)
        return status, etag and etag[1], body

    def close(self):
        if self.streams:
            self.streams[1].close()


def rate(port, path, *, polling=False, seconds=1.5, connections=16):
    """Answers a second. A poll names the page that it has, and must get nothing."""

    async def hammer():
        viewer, answers = Viewer(port), 0
        etag = (await viewer.get(path))[1] if polling else None
        until = time.perf_counter() + seconds
        while time.perf_counter() < until:
            assert (await viewer.poll(path, etag))[0] in ((204, 304) if polling else (200,))
            answers += 1
        viewer.close()
        return answers

    async def together():
        return sum(await asyncio.gather(*(hammer() for _ in range(connections))))

    return asyncio.run(together()) / seconds
