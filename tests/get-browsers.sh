#!/bin/sh
# The browser tests need these programs. Install them where that takes no password, or say how.
set -eu

missing=""
for need in chromium:chromium Xvfb:xvfb xdotool:xdotool firefox-esr:firefox-esr; do
    command -v "${need%:*}" >/dev/null || missing="$missing ${need#*:}"
done
[ -n "$missing" ] || exit 0

if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
    apt-get update -qq
    # shellcheck disable=SC2086
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing fonts-liberation
else
    echo "The browser tests need:$missing. On Debian: sudo apt-get install$missing" >&2
    exit 1
fi
