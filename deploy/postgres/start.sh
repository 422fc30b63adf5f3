#!/bin/sh
# Starts PostgreSQL, with a password that is made at first start, and again if its file is removed.
set -eu
umask 077

if [ ! -d "$PGDATA" ]; then
    rm -rf "$PGDATA.new"
    initdb --pgdata="$PGDATA.new" --username=playout --encoding=UTF8 --locale=C --data-checksums
    echo "host all playout all scram-sha-256" >"$PGDATA.new/pg_hba.conf"
    mv "$PGDATA.new" "$PGDATA"
fi

if [ ! -s "$DATABASE_PASSWORD_FILE" ]; then
    od -An -N32 -tx1 /dev/urandom | tr -d ' \n' >"$DATABASE_PASSWORD_FILE.new"
    mv "$DATABASE_PASSWORD_FILE.new" "$DATABASE_PASSWORD_FILE"
fi
echo "ALTER ROLE playout PASSWORD '$(cat "$DATABASE_PASSWORD_FILE")'" |
    postgres --single -c log_min_error_statement=panic postgres >/dev/null

exec postgres -h "$DATABASE_HOST" -k "" -c max_connections=200
