#!/bin/sh
# Installs the programs that tests and linters need, if they are missing. Usage: test-tools.sh TOOL...
# Debian's packages come first. Without the right to install those, conda-forge's go into $TENSORSCOPE_CACHE, and
# are linked from build/tools, which the Makefile puts on PATH. What cannot be had fails the steps that need it.
set -eu

cache=${TENSORSCOPE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/tensorscope}
links=$PWD/build/tools
mkdir -p "$cache" "$links"
cache=$(cd "$cache" && pwd)
PATH=$links:$PATH

# Targets that start together install one after the other.
if command -v flock >/dev/null; then
  exec 9>"$cache/test-tools.lock"
  flock 9
fi

has() { command -v "$1" >/dev/null; }

is_ready() {
  case $1 in
  clang)
    echo 'int main(void) { return 0; }' |
      "${CLANG:-clang}" -x c -fsanitize=address,undefined -o build/sanitizer-probe - 2>/dev/null
    ;;
  chromium) [ -n "${CHROMIUM:-}" ] || has chromium || has chromium-browser || has google-chrome ;;
  firefox) [ -n "${FIREFOX:-}" ] || has firefox-esr || has firefox ;;
  webkit) [ "$(uname)" != Linux ] || { has WebKitWebDriver && has xvfb-run && has xauth; } ;;
  newest-node) [ -n "${NEWEST_NODE:-}" ] || has newest-node ;;
  *) has "$1" ;;
  esac
}

debian_packages() {
  case $1 in
  clang) echo clang libclang-rt-dev ;;
  firefox) echo firefox-esr ;;
  webkit) echo webkit2gtk-driver xvfb xauth ;;
  rsvg-convert) echo librsvg2-bin ;;
  newest-node | ruff | mypy) ;;
  *) echo "$1" ;;
  esac
}

install_from_debian() {
  as_root=
  [ "$(id -u)" = 0 ] || as_root='sudo -n'
  echo "Installing $*"
  $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
      -o DPkg::Lock::Timeout=300 "$@" >/dev/null
}

# link_from_conda TOOL PROGRAM FOLDER PACKAGE...
link_from_conda() {
  link=$links/$1 program=$cache/$3/bin/$2 folder=$cache/$3
  shift 3
  if [ ! -f "$folder/.installed" ]; then
    conda=$(command -v micromamba || command -v mamba || command -v conda) || return
    echo "Installing $folder (once)"
    rm -rf "$folder"
    "$conda" create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" || return
    touch "$folder/.installed"
  fi
  ln -sf "$program" "$link"
}

# Where there is no Chromium, the tests install Playwright's.
install_from_conda() {
  case $1 in
  clang) link_from_conda clang clang clang clang compiler-rt ;;
  firefox) link_from_conda firefox firefox firefox firefox gtk3 alsa-lib dbus xorg-libxtst ;;
  rsvg-convert) link_from_conda rsvg-convert rsvg-convert librsvg librsvg ;;
  newest-node) link_from_conda newest-node node node-26 nodejs=26 ;;
  ruff) link_from_conda ruff ruff ruff 'ruff=0.16' ;;
  mypy) link_from_conda mypy mypy mypy 'mypy=2.3' 'python>=3.12' ;;
  esac
}

missing=$(for tool; do is_ready "$tool" || echo "$tool"; done)
packages=$(for tool in $missing; do debian_packages "$tool"; done)
# shellcheck disable=SC2086
if [ -n "$packages" ] && has apt-get; then install_from_debian $packages || true; fi
for tool in $missing; do
  is_ready "$tool" || install_from_conda "$tool" || true
  is_ready "$tool" || echo "Could not install $tool. docs/testing.md says what the tests need." >&2
done
