#!/bin/sh
# Healthy when a server answers through the balancer.
exec wget -q -T 4 -O - "http://127.0.0.1:$BALANCER_PORT/healthz"
