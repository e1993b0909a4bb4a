#!/bin/sh
# Installs Debian's PostgreSQL for the tests, which start a throwaway one of their own. It never fails the build.

if command -v initdb >/dev/null || ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1; then
    exit 0
fi

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Unless told not to, Debian makes a database of its own and starts it at every boot.
without_a_standing_server() {
    as_root mkdir -p /etc/postgresql-common/createcluster.d &&
        echo "create_main_cluster = false" | as_root tee /etc/postgresql-common/createcluster.d/tests-only.conf
}

if command -v apt-get >/dev/null && as_root true 2>/dev/null; then
    echo "Installing PostgreSQL for the tests."
    as_root apt-get update -qq
    without_a_standing_server >/dev/null && install postgresql >/dev/null && exit 0
fi

echo "PostgreSQL could not be installed, so its tests will be skipped, or fail if CI is set." >&2
exit 0
