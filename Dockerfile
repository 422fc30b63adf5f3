# `playout` is the image of the server, the bots and relays. The others are what Compose adds.

FROM node:22-bookworm-slim AS node

# The wheel. Its build hook bundles the web page, and needs Node for that.
FROM python:3.11-slim-bookworm AS wheel
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm
WORKDIR /source
COPY clients/web/package.json clients/web/package-lock.json clients/web/.npmrc clients/web/
RUN cd clients/web && npm ci --omit=dev
COPY . .
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels .

# Pinned dependencies first, so that a change to our own code leaves their layer alone.
FROM python:3.11-slim-bookworm AS environment
COPY deploy/requirements.txt /requirements.txt
RUN python -m venv /opt/playout \
    && /opt/playout/bin/pip install --no-cache-dir --require-hashes -r /requirements.txt
COPY --from=wheel /wheels /wheels
RUN /opt/playout/bin/pip install --no-cache-dir --no-deps /wheels/*.whl \
    && /opt/playout/bin/pip check

# All images use one uid and hold every folder that a volume is mounted on,
# because a new volume takes its owner from the folder beneath it.
# None keeps a setuid program. `no-new-privileges` would do as much, but stops every
# container under Ubuntu's snap of Docker.
FROM eclipse-mosquitto:2.0 AS broker
RUN addgroup -g 10001 playout && adduser -D -H -u 10001 -G playout playout \
    && mkdir /broker /secrets && chown playout:playout /broker /secrets
RUN find / -xdev -type f \( -perm -4000 -o -perm -2000 \) -exec chmod a-s {} +
COPY --chown=10001:10001 deploy/mosquitto /deploy/mosquitto
USER 10001:10001
CMD ["sh", "/deploy/mosquitto/start.sh"]

FROM postgres:17-alpine AS postgres
RUN addgroup -g 10001 playout && adduser -D -H -u 10001 -G playout playout \
    && mkdir /database /login && chown playout:playout /database /login
RUN find / -xdev -type f \( -perm -4000 -o -perm -2000 \) -exec chmod a-s {} +
COPY --chown=10001:10001 deploy/postgres /deploy/postgres
USER 10001:10001
CMD ["sh", "/deploy/postgres/start.sh"]

FROM nginx:1.28-alpine AS balancer
RUN find / -xdev -type f \( -perm -4000 -o -perm -2000 \) -exec chmod a-s {} +
COPY --chown=10001:10001 deploy/balancer /deploy/balancer
USER 10001:10001
# On the image's own signal, nginx would wait for every WebSocket to close.
STOPSIGNAL SIGTERM
CMD ["sh", "/deploy/balancer/start.sh"]

FROM python:3.11-slim-bookworm AS playout
RUN groupadd --gid 10001 playout && useradd --uid 10001 --gid playout --home-dir /data playout \
    && mkdir -p /data/house /bot /cache /secrets /login \
    && chown -R playout:playout /data /bot /cache /secrets /login
RUN find / -xdev -type f \( -perm -4000 -o -perm -2000 \) -exec chmod a-s {} +
# pip compiles what it installs, but this image comes without the standard library's .pyc files.
RUN python -m compileall -q -j 0 -x '/(test|tests|site-packages)/' /usr/local/lib/python3.11
COPY --from=environment /opt/playout /opt/playout
COPY --chown=10001:10001 deploy/health.py /deploy/health.py
ENV PATH=/opt/playout/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PLAYOUT_HOST=0.0.0.0 \
    PLAYOUT_DATA=/data \
    PLAYOUT_CACHE=/cache
USER 10001:10001
WORKDIR /data
# Compiled code is filed under its processor, so on another one the bots compile their own.
# `--build-arg COMPILE=no` saves the minutes, where the image is for another machine.
ARG COMPILE=yes
RUN if [ "$COMPILE" = yes ]; then playout compile; fi
EXPOSE 8765
CMD ["playout", "up"]
