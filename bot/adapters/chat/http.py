"""One pooled HTTP session for each platform, so that a reply pays for no new connection."""

import aiohttp

NETWORK_ERRORS = (aiohttp.ClientError, TimeoutError)


def open_session(*hooks: aiohttp.TraceConfig) -> aiohttp.ClientSession:
    timeout = aiohttp.ClientTimeout(total=120, sock_connect=10, sock_read=20)
    connector = aiohttp.TCPConnector(keepalive_timeout=50)
    return aiohttp.ClientSession(timeout=timeout, connector=connector, trace_configs=list(hooks))
