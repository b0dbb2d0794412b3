# shellcheck shell=bash
# Sourced by the other scripts. `set_up notebook` or `set_up dev` installs whatever that extra still
# lacks, and leaves the shell in the checkout's root with .venv active.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

say() { echo "==> $*" >&2; }
has() { command -v "$1" >/dev/null; }

# Prints Debian's package for each missing tool. One installed in another way counts as present.
missing_tools() {
    [[ -x .venv/bin/pip ]] || python3 -c 'import ensurepip' 2>/dev/null || echo python3-venv
    has node || echo nodejs
    has npm || echo npm
    if [[ $1 == dev ]]; then
        has git || echo git
        has chromium || echo chromium
    fi
}

# The same for what a machine may well do without: one with a GPU needs no software driver.
missing_support() {
    has dpkg-query || return 0
    local package packages=(libvulkan1 mesa-vulkan-drivers)
    # Playwright's driver links to libatomic.
    [[ $1 != dev ]] || packages+=(fonts-dejavu-core libatomic1)
    for package in "${packages[@]}"; do
        dpkg-query -Wf '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || echo "$package"
    done
}

apt_install() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    has apt-get || return
    if ((EUID != 0)); then
        has sudo || return
        apt=(sudo "${apt[@]}")
    fi
    say "Installing system packages: $*"
    # One unreachable source fails the update, though the others may have all that is needed.
    "${apt[@]}" update || true
    "${apt[@]}" install --yes --no-install-recommends "$@" >/dev/null
}

install_system_packages() {
    local packages
    read -ra packages <<<"$({ missing_tools "$1"; missing_support "$1"; } | tr '\n' ' ')"
    if ((${#packages[@]} == 0)) || apt_install "${packages[@]}"; then
        return
    fi
    say "Could not install system packages. On Debian, as root: apt-get install ${packages[*]}"
    [[ -z $(missing_tools "$1") ]] || exit 1
    say "Carrying on without them, which works if this machine has a GPU driver."
}

install_python_packages() {
    # The install is editable, so it holds until the requirements change or the checkout moves.
    local stamp=.venv/installed-$1 wanted
    wanted=$(pwd -P && cat pyproject.toml)
    if [[ ! -x .venv/bin/pip ]]; then
        say "Creating .venv"
        python3 -m venv .venv
    fi
    if [[ ! -f $stamp || $(<"$stamp") != "$wanted" ]]; then
        say "Installing gpugraph-widget[$1] into .venv"
        .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[$1]"
        echo "$wanted" >"$stamp"
    fi
    export VIRTUAL_ENV=$PWD/.venv PATH=$PWD/.venv/bin:$PATH
}

bundle_front_end() {
    if [[ js/package-lock.json -nt js/node_modules/.package-lock.json ]]; then
        say "Installing the front end's packages into js/node_modules"
        npm --prefix js ci --include=dev --no-audit
    fi
    # Bundling takes well under a second, so it is always done.
    npm --prefix js run --silent build
}

set_up() {
    install_system_packages "$1"
    install_python_packages "$1"
    bundle_front_end
}
