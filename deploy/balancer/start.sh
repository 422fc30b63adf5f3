#!/bin/sh
# Starts nginx, which gives each connection to one of the servers, and to another if that is away.
set -eu
folder=$(mktemp -d)

cat >"$folder/nginx.conf" <<END
daemon off;
pid nginx.pid;
worker_processes auto;
events { worker_connections 32768; }

http {
    access_log off;
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    scgi_temp_path .;
    uwsgi_temp_path .;
    resolver $BALANCER_RESOLVER valid=2s ipv6=off;
    map \$http_upgrade \$playout_connection { default upgrade; "" close; }

    server {
        listen $BALANCER_HOST:$BALANCER_PORT;
        location / {
            # In a variable, the name is looked up again as servers come and go.
            set \$servers $BALANCER_SERVERS;
            proxy_pass http://\$servers;
            proxy_http_version 1.1;
            proxy_set_header Upgrade \$http_upgrade;
            proxy_set_header Connection \$playout_connection;
            proxy_set_header Host \$http_host;
            proxy_set_header X-Forwarded-Host \$http_host;
            proxy_set_header X-Forwarded-For \$proxy_add_x_forwarded_for;
            proxy_connect_timeout 1s;
            proxy_read_timeout 120s;
            proxy_buffering off;
        }
        # Each server has its own.
        location = /metrics { return 404; }
    }
}
END
exec nginx -e stderr -p "$folder/" -c nginx.conf
