# shellcheck shell=bash
# Sourced by the scripts beside it and by .ci/run: the Debian and Ubuntu packages that each job
# needs, and how to install them and build.

# The packages of a group. "a|b" is the first of the two that this release has.
packages_of() {
    case $1 in
    build)
        echo gcc libc6-dev cmake ninja-build 'pkgconf|pkg-config' scdoc python3 \
            libmariadb-dev libssl-dev libsqlite3-dev libconfig-dev libjansson-dev libexpat1-dev \
            libxxhash-dev libmicrohttpd-dev libcairo2-dev libpango1.0-dev libqrencode-dev zlib1g-dev
        ;;
    run) echo fonts-liberation fonts-dejavu-core tzdata ;;
    test)
        echo libcmocka-dev python3-pytest python3-pymysql python3-jsonschema sqlite3 openssl \
            gettext qpdf poppler-utils zbar-tools fontconfig fonts-droid-fallback dpkg-dev file \
            man-db ghostscript qqwing sgt-puzzles python3-lzstring php-cli php-mysql
        ;;
    # These packages hold the programs and no service, so installing them starts nothing.
    database)
        echo 'mariadb-server-core|mariadb-server-core-10.6' \
            'mariadb-client-core|mariadb-client-core-10.6' mariadb-client
        ;;
    # Ubuntu has the browsers only as snaps, which are left to the machine's owner.
    browser)
        echo python3-selenium
        grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release ||
            echo chromium-headless-shell chromium-driver chromium-sandbox
        ;;
    firefox) echo firefox-esr ;; # Debian has no geckodriver to drive it, so only CI asks for it
    systemd) echo systemd ;; # for systemd-analyze; it does not become the machine's init
    lint) echo git clang clang-format clang-tidy shellcheck flake8 mypy ;;
    javascript) echo nodejs npm ;;
    sanitizers) echo clang libclang-rt-dev ;;
    roots) echo git debootstrap ;;
    esac
}

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
# shellcheck disable=SC2034 # read by the scripts that source this one
build=${BSUDOKU_BUILD:-build}

# Debian's Python modules belong to Debian's interpreter, which may not be first on the PATH.
python() {
    "$(PATH=/usr/bin:$PATH command -v python3)" -B "$@"
}

say() {
    printf '\n== %s\n' "$*" >&2
}

is_installed() {
    local name
    for name in ${1//|/ }; do
        dpkg-query --show --showformat='${db:Status-Status}\n' "$name" 2>/dev/null |
            grep -x installed >/dev/null && return
    done
    return 1
}

# Of "a|b", the first that apt can install.
available_name() {
    local name
    for name in ${1//|/ }; do
        if LC_ALL=C apt-cache policy "$name" | grep 'Candidate: [0-9]' >/dev/null; then
            echo "$name"
            return
        fi
    done
    echo "This release has no package ${1//|/ or }." >&2
    return 1
}

# Asks no questions, and keeps needrestart from restarting the machine's services.
apt_get() {
    local sudo=()
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive NEEDRESTART_SUSPEND=1 \
        apt-get -qq -o DPkg::Lock::Timeout=300 "$@"
}

# Installs what is missing of the given groups. It never removes a package to make room.
install_packages() {
    local group package wanted=() missing=() names=()
    mapfile -t wanted < <(for group in "$@"; do packages_of "$group"; done | tr ' ' '\n')
    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        say "Not Debian or Ubuntu. If the next step fails, install this system's equivalents of:"
        echo "${wanted[*]%%|*}" >&2
        return
    fi
    for package in "${wanted[@]}"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    if ((EUID != 0)) && ! command -v sudo >/dev/null; then
        say "Packages are missing and there is no sudo. As root, run:"
        echo "apt-get install --no-install-recommends ${missing[*]%%|*}" >&2
        return 1
    fi
    say "Installing ${missing[*]%%|*}"
    # One broken third-party source fails the update, but the others are still usable.
    [[ ${lists_updated:-} ]] || apt_get update || true
    lists_updated=yes
    for package in "${missing[@]}"; do
        names+=("$(available_name "$package")") || return
    done
    apt_get install --yes --no-install-recommends --no-remove "${names[@]}" >/dev/null
}

# configure FOLDER [CMAKE OPTION...]. Options from earlier runs stay in force.
configure() {
    local folder=$1 generator=(-G Ninja)
    shift
    if [[ -f $folder/CMakeCache.txt ]] || ! command -v ninja >/dev/null; then
        generator=()
    fi
    cmake -S . -B "$folder" "${generator[@]}" "$@" >/dev/null
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}"
}
