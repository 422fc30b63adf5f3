"""The containers' health checks. Nothing of Playout is imported, so that each takes little time.

health.py serving PORT      /healthz answers 200 on that port
health.py connected PORT    this container has a connection to that port, as a bot must
"""

import sys
from http.client import HTTPConnection
from pathlib import Path

ESTABLISHED = "01"


def serving(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=4)
    connection.request("GET", "/healthz")
    answer = connection.getresponse()
    print(answer.read().decode().strip())
    return answer.status == 200


def connected(port: int) -> bool:
    tables = [path.read_text() for path in Path("/proc/net").glob("tcp*")]
    sockets = [line.split() for table in tables for line in table.splitlines()[1:]]
    return any(
        remote.endswith(f":{port:04X}") and state == ESTABLISHED
        for _, _, remote, state, *_ in sockets
    )


if __name__ == "__main__":
    check = {"serving": serving, "connected": connected}[sys.argv[1]]
    try:
        sys.exit(0 if check(int(sys.argv[2])) else 1)
    except OSError as error:
        sys.exit(str(error))
