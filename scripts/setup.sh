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

# Unpacks the driver package of Debian 12's backports, from this system's mirror, in an empty folder.
unpack_backport() (
    cd "$1" && mkdir -p lists/partial || exit
    # shellcheck disable=SC2016
    apt-get indextargets --no-release-info --format 'deb $(REPO_URI) bookworm-backports main' \
        'Release: bookworm' 'Component: main' | sort -u >backports.list
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$1/backports.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update && "${apt[@]}" download mesa-vulkan-drivers/bookworm-backports &&
        dpkg-deb --extract ./*.deb .
)

# Debian 12's software driver is a third as fast as its backport. That goes into .venv, since
# installing it would replace the system's display drivers too.
install_faster_driver() {
    local drivers=.venv/share/vulkan/icd.d scratch
    grep -qs '^12\.' /etc/debian_version && [[ ! -f $drivers/lavapipe.json ]] || return 0
    say "Installing the software driver of Debian's backports into .venv"
    scratch=$(mktemp -d)
    if unpack_backport "$scratch"; then
        install -D -t "$drivers" "$scratch"/usr/lib/*/libvulkan_lvp.so
        sed 's|"libvulkan_lvp.so"|"./libvulkan_lvp.so"|' "$scratch"/usr/share/vulkan/icd.d/lvp_* \
            >"$drivers/lavapipe.json"
    else
        say "Carrying on with the system's drivers."
    fi
    rm -rf "$scratch"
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
    install_faster_driver
    bundle_front_end
}
