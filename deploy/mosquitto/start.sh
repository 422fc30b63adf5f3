#!/bin/sh
# Starts Mosquitto so that only the server may write, with a password made at first start.
# Anyone may read, unless PLAYOUT_KEY is set: then only `spectator`, whose password is that key.
set -eu
umask 077

if [ ! -s "$BROKER_PASSWORD_FILE" ]; then
    od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$BROKER_PASSWORD_FILE.new"
    mv "$BROKER_PASSWORD_FILE.new" "$BROKER_PASSWORD_FILE"
fi

# Written afresh at each start, so that a changed key shuts the old one out.
users="$BROKER_DATA/users"
: >"$users"
mosquitto_passwd -b "$users" server "$(cat "$BROKER_PASSWORD_FILE")"
anonymous=true
if [ -n "${PLAYOUT_KEY:-}" ]; then
    mosquitto_passwd -b "$users" spectator "$PLAYOUT_KEY"
    anonymous=false
fi

here=$(dirname "$0")
cat "$here/acl" >"$BROKER_DATA/acl"
cat "$here/mosquitto.conf" - >"$BROKER_DATA/mosquitto.conf" <<END
user $(id -un)
listener $BROKER_PORT $BROKER_HOST
allow_anonymous $anonymous
password_file $users
acl_file $BROKER_DATA/acl
persistence_location $BROKER_DATA/
END
exec mosquitto -c "$BROKER_DATA/mosquitto.conf"
