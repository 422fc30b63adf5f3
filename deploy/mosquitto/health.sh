#!/bin/sh
# Healthy when the server's own login can subscribe.
exec mosquitto_sub -h 127.0.0.1 -p "$BROKER_PORT" -u server -P "$(cat "$BROKER_PASSWORD_FILE")" \
    -t playout/health -E -W 4
