#!/bin/sh
# Starts one of three Redis servers, or one of their Sentinels, with its state in the working folder.
#   start.sh server|sentinel OWN_HOST:PORT
# SERVERS lists the three as HOST:PORT, the first primary first. REDISCLI_AUTH is the password of all six.
set -eu
umask 077
role=$1 own=$2 primary=${SERVERS%% *}
common="bind ${own%:*}
port ${own#*:}
requirepass $REDISCLI_AUTH"

if [ "$role" = sentinel ]; then
  [ -f sentinel.conf ] || cat >sentinel.conf <<END
$common
sentinel monitor cardhall ${primary%:*} ${primary#*:} 2
sentinel auth-pass cardhall $REDISCLI_AUTH
sentinel down-after-milliseconds cardhall 3000
sentinel failover-timeout cardhall 10000
END
  exec redis-server sentinel.conf --sentinel
fi

if [ -f server.conf ]; then
  follows=$(grep '^replicaof ' server.conf || true) # a Sentinel may have changed it
else
  # A server that has lost its disk must not come back as the primary, or its replicas would copy its nothing.
  while [ ! -d appendonlydir ]; do
    others_have_data=
    for other in $SERVERS; do
      case $(timeout 2 redis-cli -h "${other%:*}" -p "${other#*:}" info 2>/dev/null) in
      *role:master*db0:keys=*) primary=$other && break 2 ;;
      *db0:keys=*) others_have_data=yes ;;
      esac
    done
    [ "$others_have_data" ] || break
    sleep 1
  done
  follows=$([ "$primary" = "$own" ] || echo "replicaof ${primary%:*} ${primary#*:}")
fi
cat "$(dirname "$0")/../redis.conf" - >server.conf <<END
$common
masterauth $REDISCLI_AUTH
repl-diskless-sync-delay 0
$follows
END
exec redis-server ./server.conf
