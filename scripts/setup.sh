# Set-up shared by scripts/run, scripts/test and .ci/run, which set $root and source this file.
# Each step is skipped once done, so a second run needs no network. All it prints goes to stderr.
# shellcheck shell=sh disable=SC2154

venv=$root/.venv
PATH=$root/.tools/redis/bin:$PATH
export PATH

say() { printf 'uchast: %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null 2>&1; }
is_recent_python() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; }

apt_install() {
    have apt-get || return 1
    if [ "$(id -u)" = 0 ]; then as_root='env'; elif have sudo; then as_root='sudo'; else return 1; fi
    say "Installing $1 with apt, as root."
    $as_root apt-get update -qq >&2 || say "Could not refresh apt's lists; trying the old ones."
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" </dev/null >&2
}

brew_install() {
    have brew || return 1
    say "Running: brew install $*"
    brew install "$@" >&2
}

make_venv() {
    for python in python3 python3.14 python3.13 python3.12 python3.11 python ""; do
        [ -n "$python" ] || die "Python 3.11 or later is not on PATH. Install it and run this again."
        if is_recent_python "$python"; then break; fi
    done
    say "Making a Python environment in $venv."
    "$python" -m venv --clear --without-pip "$venv" >&2 || die "Cannot create $venv."
}

# An environment made by uv has no pip, and Debian's Python comes without the means to add it.
need_pip() {
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 && return
    "$venv/bin/python" -m ensurepip >/dev/null 2>&1 && return
    package=$("$venv/bin/python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')
    apt_install "$package" && "$venv/bin/python" -m ensurepip >/dev/null && return
    die "This Python has no pip. Run 'sudo apt install $package', then run this again."
}

# need_packages run|dev
need_packages() {
    is_recent_python "$venv/bin/python" || make_venv
    wanted=$({ echo "$root"; "$venv/bin/python" -V; cat "$root/pyproject.toml" "$root"/requirements/*.txt; } | cksum)
    for lock in "$1" dev; do # dev holds all of run
        [ "$(cat "$venv/.installed-$lock" 2>/dev/null)" = "$wanted" ] && return
    done
    need_pip
    say "Installing the packages locked in requirements/$1.txt."
    rm -f "$venv"/.installed-*
    if ! { pip_install --require-hashes -r "$root/requirements/$1.txt" && pip_install -e "$root"; }; then
        die "pip failed, as shown above. Check the network and run this again."
    fi
    echo "$wanted" >"$venv/.installed-$1"
}

pip_install() { "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps "$@" >&2; }

# The one that the bot would run, which must be 7 or later. Ubuntu 22.04 has 6.
have_redis() {
    { redis-server --version || valkey-server --version; } 2>/dev/null | grep -Eq ' v=([7-9]|[1-9][0-9])\.'
}

need_redis() {
    have_redis && return
    # conda comes first: it needs no root and adds no system service.
    for conda in micromamba mamba conda; do
        have "$conda" || continue
        say "Installing Valkey, a Redis server, from conda-forge into $root/.tools/redis."
        "$conda" create -q -y -p "$root/.tools/redis" --override-channels -c conda-forge valkey-server >&2 &&
            have_redis && return
    done
    { brew_install redis || apt_install redis-server; } && have_redis && return
    die "Cannot install Redis 7 or later. Install it or Valkey by your system's means," \
        "or install micromamba, then run this again."
}

need_chromium() {
    if have chromium || have chromium-browser; then return; fi
    brew_install --cask chromium || apt_install chromium ||
        say "Cannot install Chromium, which the browser tests need. Put it on PATH as 'chromium'."
}
