#!/bin/sh
# Waits until REVISION of the student service at URL has reached its database, or SECONDS have passed.
# usage: await-ready.sh URL REVISION SECONDS
set -eu
url=$1 revision=$2 deadline=$(($(date +%s) + $3))

while :; do
  # The revision before may still be the one that answers, so a 200 alone proves nothing.
  answer=$(curl --silent --show-error --max-time 30 "$url/ready" 2>&1) || true
  case $answer in *"\"$revision\""*) exit 0 ;; esac
  [ "$(date +%s)" -lt "$deadline" ] || break
  sleep 3
done

cat >&2 <<MESSAGE
The revision $revision has not reached its database. $url/ready last gave: $answer
Nothing else in the apply waits for this check. Without a database the revision serves the page and
helplines, and refuses questions; its log line database_unreachable gives the cause.
Mend that, or undo your change, and apply again: every apply repeats the check until it passes.
MESSAGE
exit 1
