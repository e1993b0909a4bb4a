#!/bin/sh
# Get a Chromium for the browser tests: the one on PATH, else Debian's package, else Playwright's download.
# The argument is the Python that has Playwright.
set -u

[ -n "${EVERLOOM_CHROMIUM:-}" ] && exit 0
for name in chromium chromium-browser google-chrome; do
    command -v "$name" >/dev/null && exit 0
done

as_root=""
[ "$(id -u)" = 0 ] || as_root="sudo -n"
if command -v apt-get >/dev/null && $as_root apt-get update -qq; then
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium >/dev/null && exit 0
fi

exec "$1" -m playwright install chromium
